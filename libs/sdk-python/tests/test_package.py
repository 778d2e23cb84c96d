import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from scene import CLAIM, ROOT, agent, file_claim

from shared_spine import SpineError
from shared_spine.testing import serve

SDK = ROOT / "libs/sdk-python"
# Each takes long to load.
OTHER_PLUGINS = ["-p", "no:langsmith_plugin", "-p", "no:anyio", "-p", "no:hypothesispytest"]
USERS_TEST = """
import shared_spine

def test_it_has_a_hub(hub):
    assert "installed" in shared_spine.__file__
    assert hub.idle() == []
"""


def test_the_wheel_installs_with_its_types_and_gives_pytest_a_hub(hub_address, tmp_path):
    # As the npm package has it: in a folder that git ignores.
    source = shutil.copytree(SDK / "src", tmp_path / "node_modules/sdk/src").parent
    shutil.copy(SDK / "pyproject.toml", source)
    (tmp_path / ".gitignore").write_text("node_modules\n")
    (tmp_path / "test_mine.py").write_text(USERS_TEST)
    installed = tmp_path / "installed"
    env = os.environ | {
        "PYTHONPATH": str(installed),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "",
        "SPINE_TEST_URL": hub_address.url,
        "SPINE_TEST_KEY": str(hub_address.admin_key),
    }
    offline = ["--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir", "--no-compile"]

    for command in (
        ["pip", "install", *offline, "--target", installed, source],
        ["pytest", *OTHER_PLUGINS, "test_mine.py"],
    ):
        ended = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stdout + ended.stderr

    assert (installed / "shared_spine/py.typed").exists()


def test_it_has_the_npm_packages_version():
    own = tomllib.loads((SDK / "pyproject.toml").read_text())["project"]["version"]
    assert own == json.loads((ROOT / "package.json").read_text())["version"]


def test_a_hub_that_is_not_idle_says_what_is_left(hub):
    (absent := agent("absent")).on(CLAIM)(print)
    hub.apply(absent)
    file_claim(hub)

    with pytest.raises(TimeoutError, match=r"1 of claim@1 for absent \(queued\)"):
        hub.idle("0s")
    with pytest.raises(SpineError, match="`timeout` must be a duration"):
        hub.idle(5)


def test_a_dead_letter_names_its_message_and_an_erased_payload_is_left_out(hub):
    id = file_claim(hub)
    assert [(letter.message_id, letter.reason) for letter in hub.dead_letters()] == [(id, "NO_READER")]

    hub.query('mutation ($id: ID!) { erase(id: $id, reason: "Asked") { request } }', id=id)

    assert hub.payloads(CLAIM) == []


@pytest.mark.parametrize(("command", "fault"), [("false", "ended with status 1"), ("", "needs the `spine` command")])
def test_a_hub_that_cannot_start_says_why(monkeypatch, tmp_path, command, fault):
    monkeypatch.setenv("SPINE_COMMAND", command and shutil.which(command))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    with pytest.raises(RuntimeError, match=fault), serve():
        pass
