import re
from collections.abc import Iterator
from typing import Any

from django.core.files.base import ContentFile
from servestatic.storage import CompressedManifestStaticFilesStorage

from ui.bundles import bundle
from ui.scripts import source_of

# Matches a comment that has its lines to itself.
COMMENT = re.compile(r"^ *(?:/\*(?:(?!\*/).)*\*/|// [^\n]*)$", re.MULTILINE | re.DOTALL)
INDENT = re.compile(r"^\s+", re.MULTILINE)


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Bundles the site's files and names each by its content, so browsers may keep it for ever."""

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        for name in [] if dry_run else paths:
            if name.endswith((".js", ".css")) and not name.startswith("admin/"):
                text = COMMENT.sub("", bundle(name) or source_of(name))
                self.delete(name)
                self.save(name, ContentFile(INDENT.sub("", text).encode()))
                paths[name] = self, name
        return super().post_process(paths, dry_run=dry_run, **options)

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        # Brotli is slow, and a name that has been compressed before has the same content.
        return super().compress_files({path for path in paths if not self.exists(f"{path}.gz")})
