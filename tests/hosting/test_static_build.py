import pytest

from hosting.local.home import Home
from hosting.management.commands import prepare
from ui import scripts


@pytest.fixture
def script(settings, tmp_path):
    settings.HOME, settings.STATIC_ROOT = Home(tmp_path), tmp_path / "static"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [settings.HOME.folder("source")]
    (script := tmp_path / "source/one.js").write_text("first();")
    prepare.build_static_files()
    yield script
    for cached in scripts.imports_of, scripts.imported_by:
        cached.cache_clear()


def built(settings):
    return {path.read_text() for path in settings.STATIC_ROOT.glob("one.*.js")}


def test_a_build_that_would_change_nothing_is_skipped(script, monkeypatch):
    monkeypatch.setattr(prepare, "call_command", lambda *_, **__: pytest.fail("it built again"))
    prepare.build_static_files()


def test_a_changed_source_is_built_again(script, settings):
    script.write_text("second();")
    prepare.build_static_files()
    assert "second();" in built(settings)


def test_a_lost_file_is_built_again(script, settings):
    next(settings.STATIC_ROOT.glob("one.*.js")).unlink()
    prepare.build_static_files()
    assert built(settings) == {"first();"}


def test_a_bundle_is_renamed_when_only_a_module_that_it_imports_changes(script, settings):
    script.with_name("site").mkdir()
    script.with_name("site").joinpath("site.js").write_text("")
    script.with_name("two.js").write_text('import { size as width } from "./part.js";\n')
    for size in 1, 2:
        script.with_name("part.js").write_text(f"export const size = {size};\n")
        prepare.build_static_files()
    texts = [path.read_text() for path in settings.STATIC_ROOT.glob("two.*.js")]
    assert sorted("size = 2" in text for text in texts) == [False, True]
    assert all('const { size: width } = $modules["part.js"]' in text for text in texts)

    script.with_name("part.js").write_text("export let size = 3;\n")
    with pytest.raises(ValueError, match=r"part\.js cannot be bundled.*export let"):
        prepare.build_static_files()
