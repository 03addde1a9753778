"""Plays samples/viper-maze through `adder run`."""

import itertools
import re
import shutil
from types import SimpleNamespace

from harness import ROOT, CommandTest

SAMPLE = ROOT / "samples" / "viper-maze"

# Each maze, the way the player starts out facing, and a shortest route, which a breadth-first
# search over a separate model of the rules found. A letter is a step or a push; a dot is a wait.
MAZES = [
    ("porch", "N", "NNNNNNEESSEEEENNEEWWSSEESSWWSSEEEWWWWNNWWEESSEENNEENNWWWWNNN"),
    ("sleeper", "E", "EENNWWWWNNNNSSSSEEEEEEWWWWNNNNNNWWEESSEEEENNN"),
    ("clockwork", "W",
     "WWNNWWWWNNWSSEEEESSSSWWNNSSEENNNNWWWWNNWSSSSSSNNNNEEEESSEEEENNNNSSESSWWSSEEE"),
    ("press", "W", "NNEEEEEESNWWWWWWSSEESSSSNNWWNNEEEEEESSSSWWEENNNNWWNNWWEEEEE"),
    ("dead-weight", "W", "WWEEEEEENNNNEENNSSSSSSWWNNNNEEWWSSSSWWNNNNWWNNWWEESSEESSWWWWNNW"),
    ("twins", "W",
     "EEEEEESSNNWWWWWWSSNNWWWWSSNNNNNNSSEEEEWWWWSSEEEESSWWEENNEEEENNEEWWNNWWSSSSEENNEENNN"),
    ("fools-gold", "S",
     "SSSSEENNNNSSSSWWWWWWSSSSNNNNNNWWEEEEEESSWWWWNNWWWWSSEESSWWEESSNNNNNNEENNEESSWWWWSSSSSSWWS"),
    ("nest", "S",
     "SSSSSSSSEEEEWWWWNNNNNNNNWWWWSSSSEESSEESSEEEEEESWWWWWWNNNNSSWWWWNNNNNNEEEESSEESSSSWWSS"
     "EEEENNNNNNNNWWEESSSSEENNNNSSSSWWSSSSNNEEEESSS"),
]
PORCH, SLEEPER, CLOCKWORK, PRESS, DEAD_WEIGHT, TWINS, FOOLS_GOLD, NEST = range(8)

# Each key, and the frames until the next. It is down for all but twelve of them.
FORWARD, BACK, LEFT, RIGHT = ("up", 14), ("down", 14), ("left", 18), ("right", 18)
WAIT, GO, MAP, UNDO, RETRY = ("6", 14), ("6", 14), ("4", 14), ("A", 14), ("D", 14)
HELP, QUIT, MUSIC = ("0", 14), ("B", 14), ("F", 14)
HOLD = ("up", 120)

FATES = ["exploring", "escaped", "gave up", "bitten", "crushed"]


def place(cell):
    return cell % 16, cell // 16


def colours(screenshot):
    return [[".#+@".index(pixel) for pixel in row] for row in screenshot.split()]


def rest(frames):
    return ("1", frames)  # the game has no use for this key


def walk(maze, route):
    """The keys that follow a route from the start of a maze."""
    return follow(MAZES[maze][1], route)


def follow(start, route):
    keys, facing = [], "NESW".index(start)
    for letter in route:
        if letter == ".":
            keys.append(WAIT)
            continue
        turn = ("NESW".index(letter) - facing) % 4
        keys += [[], [RIGHT], [RIGHT, RIGHT], [LEFT]][turn] + [FORWARD]
        facing = (facing + turn) % 4
    return keys


def enter(maze):
    """From the title, past the keys (for the first maze only) and the advice."""
    return [GO] * (3 if maze == PORCH else 2)


def solve(maze, moves=None):
    return walk(maze, MAZES[maze][2][:moves])


class GameTest(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLE, self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("out", ".adder"))

    def press(self, maze, keys, *options):
        frame, script = 10, []
        for key, frames in keys:
            script.append(f"{frame}:{key}/{frames - 12}")
            frame += frames
        self.write("keys.txt", "\n".join(script))
        done = self.adder("run", "--frames", frame + 40, "--keys-file", "keys.txt",
                          "--set", f"maze-number={maze}", *options)
        self.log = done.err
        return done.out

    def values(self, maze, keys, **sizes):
        """The bytes at some of the game's names, after the keys."""
        options = [f"--print={name.replace('_', '-')}:{size}" for name, size in sizes.items()]
        lines = self.press(maze, keys, *options).splitlines()
        self.assertEqual(len(lines), len(sizes))
        return [[int(word, 16) for word in line.split("=")[1].split()] for line in lines]

    def play(self, maze, keys):
        """Ends on the map, where the painter is not borrowing the registers."""
        fate, here, moves, coins, vipers, bites = self.values(
            maze, enter(maze) + keys + [MAP],
            vC=1, vE=1, moves=2, coins_taken=1, vipers=8, bites=2)
        return SimpleNamespace(
            fate=FATES[fate[0]], here=place(here[0]), moves=moves[0] * 100 + moves[1],
            coins=coins[0], bites=bites[1],
            vipers=[place(cell) for cell in vipers[::2] if cell != 0xFF])

    def screen(self, maze, keys):
        return colours(self.press(maze, keys, "--screenshot", "-"))

    def picture(self, name, width, palette="0E121F 224752 4E9C7C FFD870"):
        """A PNG's rows of colours, with 4 where it is transparent."""
        call = f'@image("art/{name}.png", palette="{palette}", clear=4)'
        self.write("dump.8o", f": main @list({call})")
        self.adder("dump.8o", "dump.ch8")
        pixels = self.read("dump.ch8")
        return [list(pixels[start:start + width]) for start in range(0, len(pixels), width)]


class Rules(GameTest):
    def test_one_run_wins_every_maze_with_three_stars_and_reaches_the_ending(self):
        keys = enter(PORCH)
        for maze in range(len(MAZES)):
            keys += solve(maze) + [rest(90), GO] + [GO] * (maze != NEST)
        stars = self.press(PORCH, keys, "--print", "best-stars:8", "--screenshot", "end.txt")
        self.assertEqual(stars.split("=")[1].split(), ["0x03"] * 8)
        shown = colours(self.read("end.txt").decode())
        self.assertEqual(shown[:40], self.picture("ending", 128)[:40])

    def test_a_viper_catches_a_player_who_stands_still(self):
        # It sees the player at (7, 7) from six cells away, and takes its first step at once.
        approach = "EENNEE"
        before = self.play(SLEEPER, walk(SLEEPER, approach + "...."))
        self.assertEqual((before.fate, before.vipers), ("exploring", [(7, 6)]))
        keys = walk(SLEEPER, approach + ".....")
        after = self.play(SLEEPER, keys)
        self.assertEqual((after.fate, after.bites), ("bitten", 1))
        shown = self.screen(SLEEPER, enter(SLEEPER) + keys)
        self.assertEqual([row[:96] for row in shown[:56]], self.picture("bite", 96)[:56])

    def test_walking_into_a_viper_is_a_bite(self):
        self.assertEqual(self.play(SLEEPER, walk(SLEEPER, "EENNEENNN")).fate, "bitten")

    def test_a_bite_can_be_undone_or_the_maze_begun_again(self):
        bitten = walk(SLEEPER, "EENNEE.....") + [rest(60)]
        undone = self.play(SLEEPER, bitten + [UNDO])
        self.assertEqual((undone.fate, undone.moves, undone.vipers), ("exploring", 10, [(7, 6)]))
        again = self.play(SLEEPER, bitten + [RETRY])
        self.assertEqual((again.fate, again.here, again.moves, again.vipers, again.bites),
                         ("exploring", (3, 9), 0, [(7, 1)], 1))

    def test_a_viper_rests_where_it_last_saw_the_player(self):
        state = self.play(DEAD_WEIGHT, solve(DEAD_WEIGHT, 45))
        self.assertEqual(state.vipers, [(9, 3)])  # the plate

    def test_a_rising_slab_crushes_a_viper(self):
        self.assertEqual(self.play(PRESS, solve(PRESS, 22)).vipers, [(5, 6)])
        self.assertEqual(self.play(PRESS, solve(PRESS, 23)).vipers, [])

    def test_a_rising_slab_crushes_the_player(self):
        self.write("mazes/dead-weight.txt", "#######\nE$C=.@#\n#######\n")
        self.assertEqual(self.play(DEAD_WEIGHT, [FORWARD] * 3).fate, "crushed")

    def test_the_music_can_be_turned_off_and_on(self):
        for presses, is_playing in enumerate([True, False, True]):
            voice, = self.values(PORCH, [MUSIC] * presses + enter(PORCH), tune_voice=1)
            self.assertEqual(voice != [0], is_playing)

    def test_a_slab_blocks_the_way_until_its_button_is_pushed(self):
        state = self.play(PORCH, walk(PORCH, "NNNNNNEESSEENNN"))
        self.assertEqual((state.here, state.moves), ((5, 3), 12))

    def test_the_door_stays_shut_while_a_coin_is_left(self):
        state = self.play(PORCH, walk(PORCH, "NNNNNNEESSEEEEEESSWWSSEEEWWNNEENNWWWWNNN"))
        self.assertEqual((state.fate, state.here, state.coins), ("exploring", (5, 1), 1))

    def test_undo_takes_back_coins_and_slabs(self):
        early, = self.values(PORCH, enter(PORCH) + solve(PORCH, 14), world=208)
        late, = self.values(PORCH, enter(PORCH) + solve(PORCH, 34), world=208)
        undone, = self.values(PORCH, enter(PORCH) + solve(PORCH, 34) + [UNDO] * 20, world=208)
        self.assertNotEqual(late, early)
        self.assertEqual(undone, early)

    def test_undo_stops_at_a_whole_move_when_the_history_is_full(self):
        # A step in the porch changes the player's cell and the move count: three entries a move.
        pacing = [FORWARD, BACK] * 45
        state = self.play(PORCH, pacing + [UNDO] * 90)
        self.assertEqual((state.moves, state.here), (90 - 256 // 3, (1, 6)))

    def test_a_retry_can_be_undone(self):
        state = self.play(PORCH, solve(PORCH, 5) + [RETRY, UNDO])
        self.assertEqual((state.here, state.coins, state.moves), ((1, 2), 1, 5))

    def test_a_held_key_walks_on_until_a_viper_stirs(self):
        # The viper sees the player at (7, 7). From then on a press takes one step, however long.
        state = self.play(SLEEPER, walk(SLEEPER, "EENNE") + [HOLD, LEFT, HOLD])
        self.assertEqual((state.fate, state.here, state.moves), ("exploring", (7, 6), 7))

    def test_a_held_key_walks_to_a_button_and_does_not_push_it(self):
        state = self.play(PORCH, solve(PORCH, 30) + [LEFT, HOLD])
        self.assertEqual((state.here, state.moves), ((9, 7), 32))

    def test_going_over_par_costs_a_star(self):
        for waits, stars in (10, 3), (11, 2):  # par is 70, and the route takes 60
            keys = enter(PORCH) + [WAIT] * waits + solve(PORCH)
            self.assertEqual(self.values(PORCH, keys, best_stars=1), [[stars]])

    def test_the_title_offers_only_mazes_that_have_been_reached(self):
        self.assertEqual(self.values(PORCH, [RIGHT], maze_number=1), [[PORCH]])
        won = enter(PORCH) + solve(PORCH) + [rest(90), GO, GO, HELP, QUIT]
        self.assertEqual(self.values(PORCH, won + [LEFT, LEFT], maze_number=1), [[PORCH]])
        self.assertEqual(self.values(PORCH, won + [LEFT, RIGHT, RIGHT], maze_number=1), [[SLEEPER]])

    def test_leaving_a_maze_takes_two_presses_in_a_row(self):
        self.assertEqual(self.play(PORCH, [QUIT, FORWARD, QUIT]).fate, "exploring")
        self.assertEqual(self.screen(PORCH, enter(PORCH) + [QUIT, QUIT]), self.screen(PORCH, []))

    def test_the_title_shows_the_stars_of_the_chosen_maze(self):
        for stars in range(4):
            shown = colours(self.press(PORCH, [LEFT], f"--set=best-stars={stars}",
                                       "--screenshot=-"))
            self.assertEqual([shown[60][105 + 6 * n] for n in range(3)],
                             [3] * stars + [1] * (3 - stars))


class Speed(GameTest):
    def test_each_step_is_drawn_within_ten_frames_and_each_picture_within_one(self):
        marks = ["end-move", "finish-frame", "frame-drawn"]
        for maze in range(len(MAZES)):
            keys = enter(maze) + solve(maze, -1)
            self.press(maze, keys, "--breakpoints=log", *(f"--break={mark}" for mark in marks))
            found = re.findall(r"Breakpoint '(.*)' in frame (\d+)", self.log)
            # The menus take the view's addresses, so only what follows the first move counts.
            events = list(itertools.dropwhile(lambda event: event[0] != "end-move", found))
            starts = itertools.accumulate((frames for _, frames in keys), initial=10)
            pressed = [start for key, start in zip(keys, starts) if key == FORWARD]
            drawn = [int(events[index + 2][1]) for index, (mark, _) in enumerate(events)
                     if mark == "end-move"]
            self.assertEqual(len(drawn), len(pressed))
            self.assertLess(max(end - start for start, end in zip(pressed, drawn)), 10)
            self.assertEqual([frame for mark, frame in events if mark == "finish-frame"],
                             [frame for mark, frame in events if mark == "frame-drawn"])


class View(GameTest):
    def compose(self, corridor, sides, ahead):
        """Lays whole PNGs over each other, knowing nothing of tiles or layouts."""
        view = self.picture(corridor, 96)
        stencils = self.picture("sides/stencils", 96 * 7, "000000 FFFFFF")
        for name, depth, half in sides:
            side = self.picture(f"sides/{name}", 96)
            for y, x in itertools.product(range(64), half):
                if stencils[y][depth * 96 + x]:
                    view[y][x] = side[y][x]
        for name, depth in ahead:
            frames = self.picture(f"ahead/{name}", 64 * 7)
            for y, x in itertools.product(range(64), range(64)):
                if frames[y][depth * 64 + x] != 4:
                    view[y][16 + x] = frames[y][depth * 64 + x]
        return view

    def test_a_viper_hides_what_is_behind_it(self):
        # From (7, 6), looking north: a viper, a coin at the next junction, and the door.
        keys = enter(SLEEPER) + walk(SLEEPER, "EENNEEN.")
        shown = [row[:96] for row in self.screen(SLEEPER, keys)]
        left, right = range(48), range(48, 96)
        self.assertIn(shown, [
            self.compose("corridor-2", [("passage", 3, left), (f"torch-{beat}", 3, right)],
                         [("door-shut", 6), (f"viper-{beat}", 2)])
            for beat in (1, 2)])


class Building(GameTest):
    def test_build_makes_a_rom_and_a_page_without_warnings(self):
        self.assertEqual(self.adder("build").err, "")
        self.assertGreater(len(self.read("out/viper-maze.ch8")), 4096)
        self.assertIn(b"<title>Viper Maze</title>", self.read("out/viper-maze.html"))

    def test_the_maze_in_the_readme_can_be_added_and_won(self):
        cells, source = re.findall(r"```text\n(.*?)```", self.read("README.md").decode(), re.S)
        self.write("mazes/cellar.txt", cells)
        self.write("mazes/cellar.8o", source)
        index = self.read("mazes/mazes.8o").decode()
        index = index.replace(":pointer nest", ":pointer nest :pointer cellar")
        self.write("mazes/mazes.8o", index + ':include "cellar.8o"\n')
        cellar = len(MAZES)
        keys = enter(cellar) + follow("E", "NNSSEEEEENNN")
        self.assertEqual(self.values(cellar, keys, best_stars=9), [[0] * 8 + [3]])

    def test_a_faulty_maze_is_refused(self):
        good = self.read("mazes/porch.txt").decode()
        for old, new, reason in [
            ("1", "#", "exactly one of this mark"),
            ("A", ".", "no such slabs"),
            ("$", ".", "from 1 to 9 coins"),
            ("@", "?", "porch.txt:8:2"),
        ]:
            with self.subTest(reason):
                self.write("mazes/porch.txt", good.replace(old, new))
                self.assertIn(reason, self.adder("build", status=1).err)

    def test_an_object_that_would_leave_the_canvas_is_refused(self):
        self.write("art/ahead/coin-1.png", self.read("art/ahead/wall.png"))
        self.assertIn("middle half of its frames", self.adder("build", status=1).err)
