"""Win32API."""

from pathlib import Path

import pytest
from rpg import every_version
from rpg_files import project
from xserver import SCREEN, eventually

PRELUDE = r"""
def api(name, *arguments) Win32API.new('user32.dll', name, 'pppppppp'[0, arguments.size], 'l').call(*arguments) end
def numbers(name, *arguments)
  buffer = [0, 0, 0, 0].pack('l4')
  api(name, *(arguments + [buffer]))
  buffer.unpack('l4')
end
def show(*values) STDOUT.puts(values.map { |value| value.inspect }.join(' ')) end
def wide(text) text.unpack('U*').pack('v*') + "\0\0" end
WINDOW = api('FindWindowA', 'RGSS Player', nil)
"""


def shown(rpg, script, replay=(), files=None, **options):
    files = {"keys": "\n".join(["molt-replay 1", *replay, ""]), **(files or {})}
    return rpg.output(PRELUDE + script, "--replay", rpg.folder.path / "keys", files=files, **options)


@every_version
def test_the_window_is_found_and_measured(rpg, version):
    script = r"""
        show WINDOW != 0, api('FindWindow', nil, "Quest\0\0") == WINDOW, api('FindWindow', nil, 'Other')
        show api('FindWindowEx', 0, 0, 'RGSS Player', 0) == WINDOW, api('FindWindowEx', 0, WINDOW, 'RGSS Player', 0)
        show api('GetWindowThreadProcessId', api('GetForegroundWindow'), 0) == api('GetCurrentThreadId')
        show numbers('GetClientRect', WINDOW), numbers('GetClientRect', 5)
        left, top, right, bottom = numbers('GetWindowRect', WINDOW)
        frame, caption = api('GetSystemMetrics', 7), api('GetSystemMetrics', 4)
        show right - left - 2 * frame, bottom - top - 2 * frame - caption, left + right == api('GetSystemMetrics', 0)
        api('SetWindowTextW', WINDOW, wide('Déjà'))
        title = "\0" * 9
        show api('GetWindowText', WINDOW, title, 9), title.delete("\0")
        show [0, 0, 1, 1].map { |on| api('ShowCursor', on) }
    """
    width, height = (640, 480) if version == 1 else (544, 416)
    assert shown(rpg, script, version=version, files={"Game.ini": "[Game]\nTitle=Quest\n"}) == [
        "true true 0",
        "true 0",
        "true",
        f"[0, 0, {width}, {height}] [0, 0, 0, 0]",
        f"{width} {height} true",
        '6 "Déjà"',
        "[-1, -2, -1, 0]",
    ]


@pytest.mark.parametrize(
    ("version", "picture", "cursor"), [(1, (1088, 832), "[30, 40]"), (3, (544, 416), "[60, 80]")]
)
def test_a_larger_window_gives_xp_more_room_and_stretches_the_others(rpg, version, picture, cursor):
    script = r"""
        def cursor
          point = numbers('GetCursorPos').pack('l2')
          api('ScreenToClient', WINDOW, point)
          point.unpack('l2')
        end
        Graphics.update
        show cursor
        api('SetWindowPos', WINDOW, 0, 10, 20, 1088.0 + 6, 832 + 29, 0)
        api('SetWindowPos', WINDOW, 0, 0, 0, 0, 0, 3)
        Graphics.update
        show numbers('GetWindowRect', WINDOW), cursor, Molt::Native.screen_size
    """
    assert shown(rpg, script, ["1 mouse move 30 40"], version=version) == [
        "[30, 40]",
        f"[10, 20, 1104, 881] {cursor} {list(picture)}",
    ]


def test_keys_follow_the_replay(rpg):
    script = r"""
        6.times do
          Graphics.update
          keys = "\0" * 256
          api('GetKeyboardState', keys)
          down = (0..255).select { |code| keys.unpack('C*')[code] >= 0x80 }
          typed = "\0\0"
          api('ToUnicode', 0x41, api('MapVirtualKey', 0x41, 0), keys, typed, 1, 0)
          state = [api('GetAsyncKeyState', 0x41), api('GetAsyncKeyState', 0x41), api('GetKeyState', 0x41)]
          show down, state.map { |bits| bits & 0x8001 }, typed.unpack('v').pack('U')
        end
        show api('GetAsyncKeyState', 0x78), api('GetAsyncKeyState', -1), api('GetAsyncKeyState', 256)
        nil until api('GetAsyncKeyState', 0x1b) < 0
    """
    replay = [
        "2 key down a",
        "3 key down right_shift",
        "4 key up a",
        "4 key up right_shift",
        "4 key down left",
    ]
    replay += ["4 key down f9", "5 key up f9", "5 key up left", "5 mouse down right", "6 mouse up right"]
    replay += ["7 key down escape"]
    assert shown(rpg, script, replay, version=1) == [
        '[] [0, 0, 0] "a"',
        '[65] [32769, 32768, 32769] "a"',
        '[16, 65, 161] [32768, 32768, 32769] "A"',
        '[37, 120] [0, 0, 1] "a"',
        '[2] [0, 0, 1] "a"',
        '[] [0, 0, 1] "a"',
        "1 0 0",
    ]


@every_version
def test_ini_files_are_read_and_written(rpg, version):
    script = r"""
        def get(section, key, room = 32)
          buffer = '.' * room
          length = api('GetPrivateProfileStringA', section, key, 'none', buffer, room, '.\\GAME.INI')
          [length, buffer.tr("\0", '|').delete('.')]
        end
        show get('game', 'TITLE'), get('Game', 'Title', 4), get('Game', 'Other'), get('Game', nil)
        show api('WritePrivateProfileString', 'Sound', 'Volume', '-75%', './Game.ini'), get(nil, nil)
        show %w[Volume Other].map { |key| api('GetPrivateProfileInt', 'Sound', key, 9, './Game.ini') }
        api('WritePrivateProfileString', 'Game', 'Title', nil, './Game.ini')
        show get('Game', 'Title'), api('WritePrivateProfileString', 'a', 'b', 'c', 'no/such.ini')
    """
    assert shown(
        rpg, script, version=version, files={"Game.ini": "; kept\r\n[Game]\r\nTitle=Quest\r\nA=1\r\n"}
    ) == [
        '[5, "Quest|"] [3, "Que|"] [4, "none|"] [8, "Title|A||"]',
        '1 [11, "Game|Sound||"]',
        "[-75, 9]",
        '[4, "none|"] 0',
    ]
    assert (rpg.folder.path / "Game.ini").read_text().split() == [
        ";",
        "kept",
        "[Game]",
        "A=1",
        "[Sound]",
        "Volume=-75%",
    ]


@pytest.mark.parametrize(("version", "page"), [(1, "cp932"), (2, "gbk"), (3, "utf-8")])
def test_text_goes_between_code_pages(rpg, version, page):
    title = "勇者の冒険" if page == "cp932" else "勇者的冒险故事"
    script = r"""
        def convert(text, from, to)
          units = "\0" * 2 * api('MultiByteToWideChar', from, 0, text, -1, nil, 0)
          api('MultiByteToWideChar', from, 0, text, -1, units, units.size / 2)
          bytes = "\0" * api('WideCharToMultiByte', to, 0, units, -1, nil, 0, nil, nil)
          api('WideCharToMultiByte', to, 0, units, -1, bytes, bytes.size, nil, nil)
          bytes
        end
        title = "\0" * 64
        api('GetPrivateProfileString', 'Game', 'Title', '', title, 64, './Game.ini')
        show convert(title, 0, 65001).chop, api('FindWindow', nil, title) == WINDOW
        show convert('あé😀', 65001, 932).unpack('C*').first(2), convert("\xe9", 1252, 65001).chop
        show api('MultiByteToWideChar', 65001, 0, 'ab😀', 6, nil, 0), api('MultiByteToWideChar', 7777, 0, 'a', 1, nil, 0)
        show api('MultiByteToWideChar', 65001, 0, 'abc', 3, "\0\0", 1)
    """
    files = {"Game.ini": f"[Game]\nTitle={title}\n".encode(page)}
    assert shown(rpg, script, version=version, files=files) == [
        f'"{title}" true',
        '[130, 160] "é"',
        "4 0",
        "0",
    ]


@every_version
def test_memory_is_moved_only_within_strings(rpg, version):
    script = r"""
        move = Win32API.new('kernel32', 'RtlMoveMemory', %w[p p l], 'v')
        target, shared = 'abcd', 'x' * 2000
        copy = shared.dup
        show move.call(target, 'é!', 2), target
        move.call(target, '123456789', 1 << 30)
        move.call(copy, 'y', 1)
        show target, shared[0, 1], copy[0, 2]
        [0, 1, target.object_id * 2 + 16, 0xdeadbeef, -1, 1 << 70].each do |address|
          move.call(target, address, 4)
          move.call(address, target, 4)
        end
        show target, api('GetCursorPos', 0x1234), api('GetClientRect', WINDOW, 'abcd'.freeze)
    """
    result = rpg.run(PRELUDE + script, version=version)
    assert (result.returncode, result.stdout.splitlines()) == (
        0,
        ['0 "écd"', '"1234" "x" "yx"', '"1234" 0 0'],
    )
    assert result.stderr.count("RtlMoveMemory (kernel32) was given an address") == 1


def test_an_unknown_function_warns_once_by_name_and_returns_0(rpg):
    script = """
        Win32API.new('never.dll', 'NeverCalled', '', 'v')
        2.times { show api('Mystery', 1, 'a'), Win32API.new('own.dll', 'GetFocus', nil, 'p').Call }
        show api('SetWindowPos', WINDOW, 'a'), api('RegOpenKeyExA', 0x80000001, 'Software', 0, 1, 'abcd')
    """
    result = rpg.run(PRELUDE + script)
    assert (result.returncode, result.stdout.splitlines()) == (0, ["0 0", "0 0", "0 2"])
    warnings = result.stderr.splitlines()
    assert len(warnings) == 3
    assert "Mystery (user32.dll) is not available" in warnings[0]
    assert "GetFocus (own.dll) is not available" in warnings[1]
    assert "SetWindowPos (user32.dll) was given the wrong arguments" in warnings[2]


def test_a_file_is_copied_and_a_question_is_answered_with_no(rpg):
    script = r"""
        show api('CopyFileA', 'A.TXT', '.\\b.txt', 1), api('CopyFileA', 'a.txt', 'b.txt', 1), File.read('b.txt')
        show api('MessageBoxW', 0, wide('Quit?'), wide('Game'), 4)
    """
    assert shown(rpg, script, files={"a.txt": "text"}) == ['1 0 "text"', "Quit?", "7"]


def test_a_game_may_install_its_fonts(rpg):
    script = r"""
        add = Win32API.new('gdi32', 'AddFontResource', ['P'], 'L')
        path = ENV['SystemRoot'] + '\\Fonts\\a.ttf'
        File.open(path, 'wb') { |file| file.write('font') }
        STDOUT.puts add.call(path), ENV['SystemRoot']
    """
    added, folder = rpg.output(script, version=1)
    assert added == "1"
    assert Path(folder).is_relative_to(rpg.folder.base)
    assert Path(folder, "Fonts", "a.ttf").read_text() == "font"


def test_ace_may_keep_a_buffer_in_dl(rpg):
    script = r"""
        require 'dl'
        keys = DL::CPtr.new(DL.malloc(256), 256)
        Graphics.update
        show api('GetKeyboardState', keys.to_i), keys[0x41] & 0x80, keys[0x42], keys[999]
        keys[0, 2] = 'hi'
        keys[255, 2] = 'no'
        keys[2] = 33
        show keys.to_s, api('lstrlen', keys), keys[255]
        DL.free(keys.to_i)
        show api('GetKeyboardState', keys.to_i), DL::CPtr.new(4096)[0]
    """
    keys = {"keys": "molt-replay 1\n1 key down a\n"}
    result = rpg.run(PRELUDE + script, "--replay", rpg.folder.path / "keys", files=keys)
    assert (result.returncode, result.stdout.splitlines()) == (0, ["1 128 0 0", '"hi!" 3 0', "0 0"])
    assert "DL.malloc didn't give" in result.stderr


def test_ace_may_call_through_dl(rpg):
    script = r"""
        def function(library, name, type) = DL::CFunc.new(DL.dlopen(library)[name], type, name, :stdcall)
        text, room = 'é!', "\0" * DL::SIZEOF_VOIDP
        show function('kernel32', 'lstrlenA', DL::TYPE_INT).call([DL::CPtr[text].to_i])
        show function('kernel32', 'RtlMoveMemory', DL::TYPE_VOID).call([DL::CPtr[room].to_i, text, 3]), room[0, 2]
        show function('gdiplus', 'GdiplusStartup', DL::TYPE_INT).call([0]), (DL::CPtr.new(64).ptr + 8).ptr.to_i
    """
    result = rpg.run(PRELUDE + script)
    assert (result.returncode, result.stdout.splitlines()) == (0, ["3", 'nil "é!"', "0 0"])
    assert "GdiplusStartup (gdiplus) is not available" in result.stderr


def test_the_screenshot_libraries_save_the_screen(rpg):
    script = r"""
        sprite = Sprite.new
        sprite.bitmap = Bitmap.new(4, 4)
        sprite.bitmap.set_pixel(3, 2, Color.new(200, 0, 0))
        whole = Win32API.new('rubyscreen.dll', 'TakeScreenshot', 'p', 'i')
        show whole.call('.\whole.bmp'), whole.call('gone/whole.bmp')
        Win32API.new('screenshot', 'Screenshot', 'llllpll', '').call(2, 2, 5, 6, 'part.png', 0, 2)
        whole, part = Bitmap.new('whole.bmp'), Bitmap.new('part')
        show whole.width, whole.get_pixel(3, 2).red, part.width, part.height, part.get_pixel(1, 0).red
    """
    assert rpg.output(PRELUDE + script, version=1) == ["1 0", "640 200.0 5 6 200.0"]


def test_trgssx_draws_and_measures_text_as_the_bitmap_would(rpg):
    script = r"""
        def dll(name, *given) = Win32API.new('TRGSSX', name, '', 'l').call(*given)
        def alphas(bitmap) = (0...60 * 30).map { |at| bitmap.get_pixel(at % 60, at / 60).alpha }
        ours, theirs = Bitmap.new(60, 30), Bitmap.new(60, 30)
        ours.font.size = 26
        ours.font.bold = true
        ours.draw_text(1, 2, 58, 26, 'Hi', 2)
        info, room = [theirs.object_id, 60, 30].pack('l!3'), [0, 0].pack('l!2')
        dll('DrawTextFastA', info, 1, 2, 58, 26, 'Hi', nil, 26, "\0" * 16, 2, 0x11)
        dll('GetTextSizeNAA', info, 'Hi', nil, 26, 0x11, room)
        show alphas(ours).max, alphas(ours) == alphas(theirs), theirs.font.size, theirs.font.bold
        show room.unpack('l!2') == [ours.text_size('Hi').width, ours.text_size('Hi').height]
        Win32API.new('Bitmap.dll', 'ChangeSize', 'nii', 'i').call(ours.object_id, 3, 3)
        show ours.width
    """
    assert rpg.output(PRELUDE + script, version=2) == ["255.0 true 20 false", "true", "3"]


def test_tktk_bitmap_works_on_a_bitmap_by_its_id_and_on_nothing_else(rpg):
    script = r"""
        def dll(name, *given) = Win32API.new('System\TKTK_Bitmap.dll', name, '', 'i').call(*given)
        def filled(*color) = Bitmap.new(2, 2).tap { |made| made.fill_rect(made.rect, Color.new(*color)) }
        def at(bitmap, x, y) = bitmap.get_pixel(x, y).then { [_1.red, _1.green, _1.blue, _1.alpha].map(&:to_i) }
        light = filled(51, 102, 255)
        [[0, 255], [1, 255], [2, 255], [3, 255], [3, 51]].each do |how, opacity|
          dark = filled(200, 100, 50)
          dll('BlendBlt', dark.object_id, 1, -1, light.object_id, 0, 0, 2**31 - 1, 9, how, opacity)
          raise 'outside' unless [at(dark, 0, 0), at(dark, 1, 1)].all?([200, 100, 50, 255])
          show at(dark, 1, 0)
        end
        dark, hole = filled(200, 100, 50), filled(255, 255, 255, 51)
        dll('BlendBlt', dark.object_id, 0, 0, hole.object_id, 0, 0, 2, 2, 3, 255)
        show at(dark, 0, 0)
        light.set_pixel(0, 1, Color.new(1, 2, 3, 4))
        dll('InvertColor', light.object_id)
        bytes, copy = "\0" * 16, Bitmap.new(2, 2)
        dll('GetPixelData', light.object_id, bytes, 16)
        dll('SetPixelData', copy.object_id, bytes[0, 5], 999)
        show bytes.bytes.first(4), at(copy, 0, 1), at(copy, 1, 1)
        dll('PngSaveA', 'shot.png', light.object_id, 9, 0)
        dll('ChangeSize', copy.object_id, 30, 20)
        show at(Bitmap.new('shot'), 0, 0), copy.width, copy.height
        light.dispose
        show [light.object_id, bytes.object_id, 123_456_784, 3, 'id'].map { |id| dll('InvertColor', id) }
    """
    result = rpg.run(PRELUDE + script)
    assert result.stdout.splitlines() == [
        "[51, 102, 255, 255]",
        "[251, 202, 255, 255]",
        "[149, 0, 0, 255]",
        "[40, 40, 50, 255]",
        "[168, 88, 50, 255]",
        "[200, 100, 50, 51]",
        "[252, 253, 254, 4] [254, 253, 252, 4] [0, 0, 0, 0]",
        "[204, 153, 0, 255] 30 20",
        "[0, 0, 0, 0, 0]",
    ], result.stderr
    assert result.stderr.count("InvertColor") == 1


def test_the_clocks_agree_with_rubys(rpg):
    script = r"""
        def milliseconds = Process.clock_gettime(Process::CLOCK_MONOTONIC, :millisecond)
        def counter(name) = numbers(name).pack('l2').unpack1('q')
        start, ticks, count = milliseconds, api('GetTickCount'), counter('QueryPerformanceCounter')
        api('Sleep', 20)
        spans = [(api('timeGetTime') - ticks) & 0xffffffff,
                 (counter('QueryPerformanceCounter') - count) * 1000 / counter('QueryPerformanceFrequency')]
        show spans.all?(19..milliseconds - start + 1)
        before = Time.now.to_i
        year, month, weekday, *rest, _ = numbers('GetSystemTime').pack('l4').unpack('v8')
        told = Time.utc(year, month, *rest)
        show told.to_i.between?(before, Time.now.to_i), told.wday == weekday
    """
    assert rpg.output(PRELUDE + script) == ["true", "true true"]


def test_a_number_that_is_no_integer_is_a_wrong_argument(rpg):
    result = rpg.run(PRELUDE + "show api('GetKeyState', Float::NAN)")
    assert (result.returncode, result.stdout) == (0, "0\n")
    assert "GetKeyState (user32.dll) was given the wrong arguments" in result.stderr


def test_the_title_the_cursor_and_alt_enter_reach_the_real_window(game, x):
    script = """
        def wait_for(code) (Graphics.update until api('GetAsyncKeyState', code) != 0) end
        api('SetWindowText', WINDOW, 'Renamed')
        wait_for(0x41)
        point = [100, 50].pack('l2')
        api('ClientToScreen', WINDOW, point)
        api('SetCursorPos', *point.unpack('l2'))
        wait_for(0x42)
        [[18, 0], [13, 0], [13, 2], [18, 2]].each { |code, flags| api('keybd_event', code, 0, flags, 0) }
        loop { Graphics.update }
    """
    game.start(files=project(1, Main=PRELUDE + script), headless=False)
    x.focused("Renamed")
    x.tap("a")
    eventually(lambda: x.do("getmouselocation").split()[:2], ["x:100", "y:50"])
    x.tap("b")
    eventually(lambda: x.do("getwindowfocus getwindowgeometry").split()[-1], "{}x{}".format(*SCREEN))
