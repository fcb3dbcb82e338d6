import pytest

from hosting.local.home import Home
from hosting.management.commands import prepare


@pytest.fixture
def script(settings, tmp_path):
    settings.HOME, settings.STATIC_ROOT = Home(tmp_path), tmp_path / "static"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS = [settings.HOME.folder("source")]
    (script := tmp_path / "source/one.js").write_text("first();")
    prepare.build_static_files()
    return script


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
