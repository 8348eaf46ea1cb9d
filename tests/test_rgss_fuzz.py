"""Every call of RGSS and of Molt's additions, with seeded hostile arguments. rgss_fuzz/ has the fuzzer."""

import io
import json
import os
import subprocess

import pytest
from harness import PATIENCE, ROOT
from midi import midi, note, soundfont
from PIL import Image
from rpg import MOLT_RGSS, every_version
from rpg_files import marshal
from sounding import encode, sine

FUZZER = ROOT / "tests/rgss_fuzz"
PARTS = [
    ROOT / "tests/rgss_gpu/kit.rb",
    *(FUZZER / f"{name}.rb" for name in ("hostile", "pool", "gpu_kit", "valid", "calls")),
]
SEEDS = int(os.environ.get("MOLT_FUZZ_SEEDS", "1"))
CACHE_FOLDERS = """Animations Autotiles Battlebacks Battlers Characters Fogs Gameovers Icons Panoramas Pictures
    Tilesets Titles Windowskins""".split()  # noqa: SIM905
NEVER_RETURNS = {"Kernel.rgss_stop"}


@pytest.fixture(scope="module")
def reference():
    listing = subprocess.run([MOLT_RGSS, "--api", "json"], capture_output=True, check=True, timeout=PATIENCE)
    return json.loads(listing.stdout)["scopes"]


def calls_in(reference, version):
    """Each as its scope, "#" or ".", its name and its forms."""
    for scope in reference:
        for member in scope["members"]:
            if version not in member["versions"] or member["kind"] == "constant":
                continue
            start = scope["name"], "#" if member["instance"] else "."
            if member["kind"] == "method":
                lists = [form["parameters"] for form in member["forms"]]
                forms = [[[it["name"], it["type"] or "", it["optional"]] for it in each] for each in lists]
                yield *start, member["name"], forms
                continue
            yield *start, member["name"], [[]]
            if member["writable"]:
                yield *start, member["name"] + "=", [[["value", member["assigned"] or "", False]]]


def game_files():
    skin = Image.linear_gradient("L").resize((128, 128)).convert("RGBA")
    spin = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(spin, "GIF", save_all=True, append_images=[Image.new("RGB", (8, 8))])
    beep = encode(sine(440, 0.02))
    return {
        "Game.ini": "[Game]\nTitle=Fuzz\n[Window]\nWidth=64\nHeight=48\n[Memory]\nLimit=48\n",
        "Own.ini": "[Game]\nTitle=12\n",
        "Data/Note": marshal([1, "two"]),
        "Data/Damaged": b"\x89PNG\r\n\x1a\n\4\10[",
        "Data/Empty": b"",
        "Effects/toy.frag": "void mainImage(out vec4 c, vec2 at) { c = texture(iChannel0, at / 9.0); }\n",
        "Fonts/Default.sf2": soundfont(),
        "Audio/SE/Tune.mid": midi(note(60, 10)),
        **{f"Audio/{folder}/Beep.wav": beep for folder in ("BGM", "BGS", "ME", "SE")},
        "Graphics/Spin.gif": spin.getvalue(),
        "Graphics/Skin.png": skin,
        **{f"Graphics/{folder}/Skin.png": skin for folder in CACHE_FOLDERS},
    }


@pytest.mark.sanitized
@every_version
@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_call_succeeds_with_valid_arguments_and_survives_hostile_ones(rpg, reference, version, seed):
    calls, path = list(calls_in(reference, version)), rpg.folder.path
    files = {**game_files(), "reference.rb": f"REFERENCE = {json.dumps(calls)}"}
    rpg.folder.env |= {"APPDATA": str(path), "SystemRoot": str(path)}
    preloads = [word for part in [path / "reference.rb", *PARTS] for word in ("--preload", part)]
    # With a profile, headless frames reach the GPU.
    flags = [*preloads, "--profile", "profile.json", "--", seed * 3 + version, 2 if seed == 0 else 10]
    try:
        result = rpg.run((FUZZER / "fuzz.rb").read_text(), *flags, version=version, files=files)
    finally:
        print("The last calls:", *(path / "trace").read_text("latin-1").splitlines()[-12:], sep="\n")
    problems = [line for line in result.stderr.splitlines() if not line.startswith("molt: warning")]
    assert result.returncode == 0, "\n".join(problems[:80])

    rows = [line.split("\t") for line in (path / "tally").read_text("latin-1").split("\n")[:-1]]
    successes = {name: int(count) for name, _, count, _ in rows}
    assert {"".join(call[:3]) for call in calls} | {"Win32 GetKeyState"} <= set(successes)
    never = {name: error for name, _, count, error in rows if count == "0" and name not in NEVER_RETURNS}
    assert not never, "\n".join(f"{name}: {error}" for name, error in never.items())
    tries = {name: int(count) for name, count, _, _ in rows}
    assert successes["frames"] > 50 and successes["preparing"] > 0.98 * tries["preparing"]
