from collections.abc import Iterator

from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Names each file by its content, in `import` lines too, so browsers may keep it for ever."""

    support_js_module_import_aggregation = True

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        # Brotli is slow, and a name that has been compressed before has the same content.
        return super().compress_files({path for path in paths if not self.exists(f"{path}.gz")})
