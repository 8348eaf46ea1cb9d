"""Models in a scene: their parts, skins, morph targets and animations, their reloads, and `molt view`."""

import math
import subprocess

import pytest
from drawing import BLUE, GREEN, RED, backend_flags, both_backends, box_of, near
from harness import MOLT, PATIENCE
from models import NEAREST, Gltf, png, quad
from scenes import at, box, grey, matt, stage
from xserver import XServer, eventually

LOAD = 'a = add({ model = "m.glb" })'


def slider(color=(1, 0, 0, 1), y=0, name="card"):
    """A square of side 2, with two animations of a second."""
    model = Gltf()
    mesh = model.mesh(**quad(2, 2), material=model.material(color, unlit=True))
    card = model.node(name, model.node("base", translation=[0, y, 0]), mesh=mesh)
    model.animation("slide", (card, "translation", [0, 1], [[0, 0, 0], [6, 0, 0]]))
    model.animation("grow", (card, "scale", [0, 1], [[3, 3, 3], [3, 3, 3]]))
    return model


def test_animations_follow_game_time(game):
    update = """
        local frame, card = molt.frame(), a:find("card")
        print(("%.1f %.1f"):format(card.position.x, card.scale.x), a.animation, a.playing)
        if frame <= 4 then a:play("slide", { speed = 1.5 }) end
        if frame == 5 then a:play(1, { loop = false, speed = -3, time = 1 }) end
        if frame == 7 then a:play("slide", { speed = 0, time = 0.5 }) a:play("grow", { fade = 0.5 }) end
        if frame == 9 then a:stop() end
    """
    init = f'{LOAD} local model = gfx3d.model("m.glb") print(model:duration(2), table.unpack(model:animations()))'
    source = stage(init, update=update, draw="", settings="rate = 4")
    assert game.output(source, files={"m.glb": slider().glb()}, frames=10) == [
        "1\tslide\tgrow",
        "0.0 1.0\tnil\tfalse",
        *(f"{x:.1f} 1.0\tslide\ttrue" for x in (2.25, 4.5, 0.75, 3, 1.5)),
        "0.0 1.0\tslide\tfalse",
        "1.5 2.0\tgrow\ttrue",
        "0.0 3.0\tgrow\ttrue",
        "0.0 1.0\tnil\tfalse",
    ]


def test_an_animation_waits_while_the_world_is_paused(game):
    update = """
        print(("%.1f"):format(a:find("card").position.x))
        a:play("slide")
        molt.world.set_paused(molt.frame() == 2 or molt.frame() == 3)
    """
    source = stage(LOAD, update=update, draw="", settings="rate = 4")
    assert game.output(source, files={"m.glb": slider().glb()}, frames=5) == [
        "0.0",
        "1.5",
        "1.5",
        "1.5",
        "3.0",
    ]


@both_backends
def test_skins_and_morphs_bend_meshes_their_bounds_and_their_shadows(game, backend):
    model = Gltf()
    hip = model.node("hip", translation=[-20, 0, 3])
    head = model.node("head", hip, translation=[0, 1, 0])
    square = quad(2, 2)
    square["positions"] = [[x + 50, y, z] for x, y, z in square["positions"]]  # out of view until it is posed
    mesh = model.mesh(
        **square,
        joints=[[0, 0, 0, 0]] * 2 + [[0, 1, 0, 0]] * 2,
        weights=[[1, 0, 0, 0]] * 2 + [[0.5, 0.5, 0, 0]] * 2,
        targets={"idle": [[9, 9, 9]] * 4, "wide": [[-2, 0, 0], [0, 0, 0], [0, 0, 0], [-2, 0, 0]]},
        material=model.material(unlit=True),
    )
    model.node("body", mesh=mesh, skin=model.skin([hip, head], [[50, 0, 0], [50, 1, 0]]), scale=[7, 7, 7])
    init = f"""
        card(0, 0, 0, nil, gfx3d.material("matt")).scale = 4
        {LOAD} a.position, a.color = {{ 18, 0, 0 }}, 0xff0000
        a:find("head"):set_position(0, 5, 0)
        a:find("hip").visible = false
        a:set_morph("wide", 0.5)
    """
    source = stage(init, view="sun = { direction = { 4, 0, -3 } }, ambient = 0, background = 0x0000ff")
    image = game.capture(source, *backend_flags(backend), files={"m.glb": model.glb()})
    assert box_of(image, RED) == box(-4, 3, -1, -1)
    assert box_of(image, (0, 0, 0)) == box(0, 3, 3, -1)


@both_backends
def test_normal_maps_agree_with_and_without_tangents_and_under_a_mirror(game, backend):
    model = Gltf()
    bumps = model.texture(png([[(204, 204, 195)]]))  # tilted right and up
    material = model.material(normalTexture=bumps)
    plain = model.mesh(**quad(2, 2), material=material)
    given = model.mesh(**quad(2, 2), tangents=[[1, 0, 0, 1]] * 4, material=material)
    for y, mesh in (2, plain), (-2, given):
        model.node(mesh=mesh, translation=[-2, y, 0])
        model.node(mesh=mesh, translation=[2, y, 0], scale=[-1, 1, 1])
    source = stage(LOAD, view="sun = { direction = { -1, -2, -2 }, intensity = 0.5 }, ambient = 0")
    image = game.capture(source, *backend_flags(backend), files={"m.glb": model.glb()})
    x, y, z = (part / math.hypot(153, 153, 135) for part in (153, 153, 135))
    for row in 2, -2:
        assert at(image, -2, row) == near(grey(matt(1, (x + 2 * y + 2 * z) / 3, z) / 2))
        assert at(image, 2, row) == near(grey(matt(1, (-x + 2 * y + 2 * z) / 3, z) / 2))


def test_a_models_textures_have_their_own_uv_sets_and_transforms(game):
    model = Gltf()
    texture = model.texture(png([[RED, GREEN, BLUE, RED]]), magFilter=NEAREST)
    texture |= {"texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}}
    material = model.material((0, 0, 0, 1), emissiveTexture=texture, emissiveFactor=[1, 1, 1])
    model.node(mesh=model.mesh(**quad(2, 2), uvs1=[[0.1, 0]] * 4, material=material))
    image = game.capture(stage(LOAD, view="sun = false, ambient = 0"), files={"m.glb": model.glb()})
    assert box_of(image, BLUE) == box(-1, 1, 1, -1)


def test_a_saved_model_changes_under_its_nodes(game):
    init = """
        a = add({ model = "m.gltf" })
        a:play("slide", { speed = 0, time = 0.5 })
        a:find("base").scale = 2
        b = add({ parent = a:find("card") })
    """
    update = 'print("state", show(b.world_position), b.parent == a, a.animation)'
    first = slider()
    files = {"m.gltf": first.gltf("m.bin"), "m.bin": bytes(first.buffer)}
    running = game.start(stage(init, update=update), files=files)
    assert running.state() == ["6.00 0.00 0.00", "false", "slide"]

    game.write("m.gltf", slider(y=1).gltf("m.bin"))
    running.applied("m.gltf")
    assert running.state() == ["6.00 1.00 0.00", "false", "slide"]

    game.write("m.bin", b"short")
    assert "m.gltf" in running.refused()
    assert running.state() == ["6.00 1.00 0.00", "false", "slide"]
    game.write("m.bin", bytes(first.buffer).replace(b"\0\0\xc0\x40", b"\0\0\0\x41"))  # 6 becomes 8
    running.applied("m.bin")
    assert running.state() == ["8.00 1.00 0.00", "false", "slide"]

    game.write("m.gltf", slider(name="other").gltf("m.bin"))
    running.applied("m.gltf")
    assert running.state() == ["0.00 0.00 0.00", "true", "slide"]

    renamed = slider(name="other").gltf("m.bin")
    game.write(
        "m.gltf", renamed.replace(*(("slide", "glide") if isinstance(renamed, str) else (b"slide", b"glide")))
    )
    running.applied("m.gltf")
    assert running.state()[2] == "nil"
    game.write("m.gltf", renamed)
    running.applied("m.gltf")
    assert running.state()[2] == "slide"


def test_a_model_refuses_what_it_lacks_and_keeps_its_parts(game):
    refused = {
        'a:play("slid")': 'm.glb has no animation "slid"; did you mean "slide"?',
        "a:play(3)": "from 1 to 2",
        'a:set_morph("smile", 1)': 'm.glb has no morph target "smile"',
        'a:find("card"):dispose()': "is a part of m.glb",
        'a:find("card").parent = root': "is a part of m.glb",
    }
    init = LOAD + "".join(f" print(select(2, pcall(function() {code} end)))" for code in refused)
    lines = game.output(stage(init, draw=""), files={"m.glb": slider().glb()})
    for line, words in zip(lines, refused.values(), strict=True):
        assert words in line


def view(game, name, frames=1):
    flags = "--headless", "--size", "64x48", "--frames", frames, "--capture", game.base / "capture.png"
    return game.molt("view", game.path / name, *flags)


def centre_of_red(image):
    places = [
        (x, y) for x in range(image.width) for y in range(image.height) if image.getpixel((x, y)) == RED
    ]
    assert len(places) > 30
    return tuple(sum(axis) / len(places) for axis in zip(*places, strict=True))


@pytest.mark.parametrize("size", [1e-3, 1e4])
def test_view_frames_a_model_of_any_size(game, size):
    model = Gltf()
    mesh = model.mesh(**quad(size, size), material=model.material((1, 0, 0, 1), unlit=True))
    model.node(mesh=mesh, translation=[5 * size, 0, 0])
    game.write("m.glb", model.glb())
    assert view(game, "m.glb").returncode == 0
    assert centre_of_red(game.captured()) == near((31.5, 23.5), 3)


def test_view_plays_the_first_animation_and_keeps_it_in_frame(game):
    game.write("m.glb", slider().glb())
    across = []
    for frames in 1, 58:
        assert view(game, "m.glb", frames).returncode == 0
        across.append(centre_of_red(game.captured())[0])
    assert across[0] < 24 < 40 < across[1]


def test_view_names_a_broken_file(game):
    game.write("broken.glb", slider().glb()[:100])
    result = view(game, "broken.glb")
    assert result.returncode == 1
    assert "broken.glb" in result.stderr


def test_view_orbits_zooms_and_follows_saves(game):
    def save(front):
        model = Gltf()
        for color, turn in (front, [0, 0, 0, 1]), ((0, 0, 1, 1), [0, 1, 0, 0]):
            model.node(mesh=model.mesh(**quad(), material=model.material(color, unlit=True)), rotation=turn)
        game.write("m.glb", model.glb())

    save((1, 0, 0, 1))
    with XServer(game.base) as x:
        game.env["DISPLAY"] = x.name
        command = [MOLT, "view", game.path / "m.glb", "--size", "100x100"]
        with subprocess.Popen(command, env=game.env, stderr=subprocess.DEVNULL) as viewer:
            try:
                x.focused("m.glb")
                eventually(lambda: x.pixel(50, 50), RED)
                save((0, 1, 0, 1))
                eventually(lambda: x.pixel(50, 50), GREEN)
                assert x.pixel(3, 50) != GREEN
                x.do("mousemove 50 50 click --repeat 8 --delay 20 4")
                eventually(lambda: x.pixel(3, 50), GREEN)
                x.do("mousedown 1 sleep 0.3 mousemove 400 50")
                eventually(lambda: x.pixel(50, 50), BLUE)
                x.do("mouseup 1 key Escape")
                assert viewer.wait(PATIENCE) == 0
            finally:
                viewer.kill()
