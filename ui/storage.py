import re
from collections.abc import Iterator

from django.core.files.base import ContentFile, File
from servestatic.storage import CompressedManifestStaticFilesStorage

# Matches a JSDoc block or a line comment that has its lines to itself.
COMMENT = re.compile(rb"^ *(?:/\*\*(?:(?!\*/).)*\*/|// [^\n]*)$", re.MULTILINE | re.DOTALL)


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Names each file by its content, in `import` lines too, so browsers may keep it for ever."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 15  # Each level of imports needs one pass.

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Blanks a script's comments to save bytes. The lines stay, so errors match the source."""
        if name.endswith(".js") and not name.startswith("admin/"):
            script = b"".join(content.chunks())
            content = ContentFile(COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), script))
        return str(super()._save(name, content))  # type: ignore[misc]  # The stubs omit this hook.

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        # Brotli is slow, and a name that has been compressed before has the same content.
        return super().compress_files({path for path in paths if not self.exists(f"{path}.gz")})
