import re
from collections.abc import Iterator

from django.core.files.base import ContentFile, File
from servestatic.storage import CompressedManifestStaticFilesStorage

# Matches a comment that has its lines to itself.
COMMENT = re.compile(rb"^ *(?:/\*(?:(?!\*/).)*\*/|// [^\n]*)$", re.MULTILINE | re.DOTALL)


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Names each file by its content, in `import` lines too, so browsers may keep it for ever."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 15  # Each level of imports needs one pass.

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Saves the bytes of comments and of CSS's indentation. Errors keep their line numbers."""
        if name.endswith((".js", ".css")) and not name.startswith("admin/"):
            source = b"".join(content.chunks())
            source = COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)
            content = ContentFile(source.replace(b"  ", b"") if name.endswith(".css") else source)
        return str(super()._save(name, content))  # type: ignore[misc]  # The stubs omit this hook.

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        # Brotli is slow, and a name that has been compressed before has the same content.
        return super().compress_files({path for path in paths if not self.exists(f"{path}.gz")})
