"""Snake's loop and picture in Python's curses, without its rules. It prints what the benchmark's Snake does."""

import curses
import itertools
import os
import time

RATE = 30
STEPS = {curses.KEY_LEFT: (-1, 0), curses.KEY_RIGHT: (1, 0), curses.KEY_UP: (0, -1), curses.KEY_DOWN: (0, 1)}


def draw(screen, snake):
    screen.erase()
    screen.box()
    for row in range(1, 23):
        screen.addstr(row, 1, "· " * 39, curses.A_DIM)
    for x, y in snake:
        screen.addstr(y % 22 + 1, x % 39 * 2 + 1, "██")
    if not snake:
        screen.addstr(8, 37, "SNAKE", curses.A_BOLD)
    screen.refresh()


def play(screen, marks):
    curses.set_escdelay(25)  # the default is a second
    curses.curs_set(0)
    screen.nodelay(True)
    snake, step, start = [], (1, 0), time.monotonic()
    for frame in itertools.count(1):
        while (key := screen.getch()) != -1:
            step = STEPS.get(key, step)
            if key == ord("\n"):
                snake = [(x, 11) for x in (4, 3, 2, 1)]
            if key == 27:
                print("escape", file=marks, flush=True)
        if snake and frame % 3 == 0:
            snake = [(snake[0][0] + step[0], snake[0][1] + step[1]), *snake[:-1]]
        if frame % RATE == 0:
            print("second", file=marks, flush=True)
        draw(screen, snake)
        time.sleep(max(0, start + frame / RATE - time.monotonic()))


if __name__ == "__main__":
    with os.fdopen(os.dup(1), "w") as pipe:
        os.dup2(0, 1)  # curses draws on stdout
        curses.wrapper(play, pipe)
