"""What a host gets from a wheel or a git URL, in an environment that has never seen the checkout."""

import asyncio
import shutil
import sys
from pathlib import Path

import pytest

from tests.demo.process import asked, fetched, refusal, running
from tests.optional import needs_program
from tests.wire import Wire

ROOT = Path(__file__).parents[2]
UV = (sys.executable, "-m", "uv", "--quiet")


async def run(*line, cwd):
    process = await asyncio.create_subprocess_exec(
        *line, cwd=cwd, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
    )
    printed, _ = await process.communicate()
    assert process.returncode == 0, printed.decode()


async def as_wheel(source):
    await run(sys.executable, "-m", "hatchling", "build", "--target=wheel", cwd=source)
    return next(source.glob("dist/*.whl")).as_uri()


async def as_repository(source):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for line in (("init",), ("add", "."), (*author, "commit", "--message=All")):
        await run("git", *line, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture
def source(tmp_path):
    """A copy of the working tree, so that what has not been committed yet is tested too."""
    return shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", ".env", ".hypothesis", "__pycache__", "dist"),
    )


@pytest.mark.parametrize("package", [as_wheel, pytest.param(as_repository, marks=needs_program("git"))])
async def test_the_bot_runs_without_the_extra_and_the_demo_runs_with_it(package, source, tmp_path):
    url, python = await package(source), tmp_path / "env" / "bin" / "python"
    install = (*UV, "pip", "install", f"--python={python}", f"--constraint={ROOT / 'locks' / 'demo.txt'}")
    await run(*UV, "venv", f"--python={sys.executable}", "env", cwd=tmp_path)

    await run(*install, f"spacebetween @ {url}", cwd=tmp_path)
    assert not list(tmp_path.glob("env/lib/*/site-packages/simcord"))
    async with Wire("spacebetween", "run", python=python) as wire:
        ann = wire.user("ann")
        await wire.slash(ann, "campaign create", {"game": "wastes", "name": "Dust"})
        await wire.slash(ann, "join", {"quick": True})
        roll = await wire.slash(ann, "create-space", {"amount": "16 ft", "target": "the bandit", "dice": "5 2"})
        assert "19.2 ft" in roll.message["embeds"][0]["description"]
        await wire.slash(ann, "campaign settings", {"setting": "language", "value": "Español"})
        assert "50 millas" in str((await wire.slash(ann, "distance")).message["embeds"])
        assert (await wire.stop(), wire.violations) == (0, [])
    assert 'needs the "demo" extra' in await refusal(tmp_path, python=python)

    await run(*install, f"spacebetween[demo] @ {url}", cwd=tmp_path)
    async with running(tmp_path, "--game=haunted", python=python) as page:
        served = await fetched(page)
        assert "Mara" in served
        assert "Space Between demo" in served
        await asked(page, "do", kind="send", text="/share-space with:Theo dice:4 3")
        assert "Weak hit" in await fetched(page)
        example = next(each["id"] for each in (await asked(page, "view"))["channels"] if "example" in each["name"])
        await asked(page, "do", kind="visit", channel=example)
        await asked(page, "do", kind="send", text="/campaign export", channel=example)
        assert "-chronicle.html" in str((await asked(page, "view", channel=example))["messages"][-1]["files"])
