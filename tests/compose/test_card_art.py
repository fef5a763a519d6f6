"""Cards that carry the players, words on the backs, and card art that has its own bleed or round corners."""

import pytest
from inspecting import laid_out, type_sizes
from PIL import Image, ImageDraw
from reading import build, look_alike, render, text_of, write

pytestmark = pytest.mark.slow

GREEN, VIOLET, ORANGE, YELLOW = (0, 160, 0), (120, 0, 200), (255, 120, 0), (250, 250, 0)
BLACK, RED = (0, 0, 0), (255, 0, 0)
PLAYERS = """
tiles.x = { art = "x.png", color = "#00a000" }
tiles.o = { art = "o.png", color = "#7800c8" }
"""
CYAN = (0, 220, 220)


@pytest.fixture(autouse=True)
def _pictures():
    for name, color in (("x.png", ORANGE), ("o.png", CYAN)):
        Image.new("RGB", (400, 400), color).save(name)


def share(image, color):
    counts = image.getcolors(image.width * image.height)
    near = sum(
        count for count, seen in counts if all(abs(a - b) < 12 for a, b in zip(seen, color, strict=True))
    )
    return near / (image.width * image.height)


def cards_of(toml, **options):
    """Each card of the kit's first deck, by its rank and suit."""
    write("pnp.toml", f"printer.duplex = 'none'\n{toml}")
    kit = laid_out(**{"only": "cards", "game": "royal", "paper": "a4", **options})
    path = build(**{"only": "cards", "game": "royal", "paper": "a4", **options})
    pictures = []
    for number, page in enumerate(kit.document.pages):
        sheet = render(path, number, 72)
        pictures += [sheet.crop((*cut[0][1:], *cut[2][1:])) for cut in page.cuts]
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    return dict(
        zip([(rank, suit) for suit in ("hearts", "spades") for rank in ranks], pictures, strict=False)
    )


@pytest.mark.parametrize("part", ["cards", "small-cards"])
def test_each_suit_carries_its_players_colour_and_picture(part):
    for (_, suit), card in cards_of(PLAYERS, only=part).items():
        own, other = ((GREEN, ORANGE), (VIOLET, CYAN))[:: 1 if suit == "hearts" else -1]
        assert all(share(card, color) > 0.02 for color in own)
        assert all(share(card, color) == 0 for color in other)


def test_player_is_the_jack_queen_and_king_and_the_corners_stay_as_they_were():
    plain, own = cards_of(""), cards_of(PLAYERS)
    for rank in "JQK":
        head = own[rank, "hearts"].getpixel((90, 88))
        assert head == pytest.approx(ORANGE, abs=3)
    corner = (4, 4, 34, 54)
    assert all(look_alike(plain[card].crop(corner), own[card].crop(corner)) for card in plain)


def test_name_goes_on_the_ace_and_is_nobodys_face():
    kit = laid_out(only="cards", game="royal", x_art="text:Christina")
    names = [
        size for page in kit.document.pages for size, text in type_sizes(page.items) if text == "Christina"
    ]
    assert len(names) == 1 and names[0] > 12


def test_other_games_cards_stay_plain():
    assert not any(
        share(card, ORANGE) or share(card, GREEN) for card in cards_of(PLAYERS, game="tricktactoe").values()
    )


def test_users_faces_win_on_the_card_and_in_the_rulebook():
    write("faces/keep", "")
    Image.new("RGB", (500, 700), YELLOW).save("faces/Q.png")
    toml = f"cards.faces = 'faces'\n{PLAYERS}"
    cards = cards_of(toml)
    assert share(cards["Q", "hearts"], YELLOW) > 0.8 and not share(cards["Q", "hearts"], ORANGE)
    assert share(cards["K", "hearts"], ORANGE) > 0.05
    assert share(render(build(toml, only="rules,cards", game="royal")), YELLOW) > 0.001


@pytest.mark.filterwarnings("ignore:.*changes nothing")
@pytest.mark.parametrize("part", ["rules", "walkthrough"])
def test_rulebook_shows_the_players_cards_only_when_they_are_printed(part):
    def own_cards(parts):
        page = render(build(PLAYERS, only=parts, game="royal"), dpi=150)
        return [share(page, color) > 0.0002 for color in (GREEN, VIOLET)]

    assert own_cards(f"{part},cards") == [True, True]
    assert own_cards(part) == [False, False]


def test_words_go_on_every_back_both_ways_up():
    path = build("cards.back = 'text:Owl {Club}'", only="cards", game="royal", paper="a4")
    assert text_of(path).count("{Club}") >= 2
    back = render(build("cards.back = 'text:🍊'", only="cards", game="royal", paper="a4"), 1, 40)
    halves = (
        back.crop((0, 0, back.width, back.height // 6)),
        back.crop((0, back.height // 5, back.width, back.height // 3)),
    )
    assert all(share(half, (244, 144, 12)) > 0.02 for half in halves)


def back_of(toml):
    write("pnp.toml", f"cards.back = 'back.png'\n{toml}")
    write("templates/parts/cards.toml", 'extends = "cards"\nfront.pips.hide = true')
    kit = laid_out(only="cards", game="royal", format="pieces")
    (number,) = (at for at, page in enumerate(kit.document.pages) if "_back_" in page.name)
    return Image.open(write("back-as-printed.png", kit.picture(number, 100))).convert("RGB")


@pytest.mark.parametrize("size", [(825, 1125), (822, 1122), (816, 1110), (1650, 2250)])
@pytest.mark.parametrize("bleed", [0, 0.05, 0.125, 0.2])
def test_picture_with_its_own_bleed_is_cut_where_it_was_meant_to_be(size, bleed):
    """Red is the picture's bleed, and yellow is a border 0.1 in wide, just inside the cut."""
    scale = size[0] // 800
    picture = Image.new("RGB", size, RED)
    x, y = (size[0] - 750 * scale) // 2, (size[1] - 1050 * scale) // 2
    ImageDraw.Draw(picture).rectangle((x, y, size[0] - x, size[1] - y), GREEN, YELLOW, 30 * scale)
    picture.save("back.png")
    printed = back_of(f"cards.bleed = '{bleed}in'")
    rim = round(100 * bleed)
    card = printed.crop((rim + 2, rim + 2, rim + 248, rim + 348))
    assert share(card, RED) == 0
    assert share(card, GREEN) == pytest.approx(230 * 330 / (246 * 346), abs=0.035)


@pytest.mark.parametrize("bleed", ["0in", "0.125in"])
def test_transparent_round_corners_are_filled_out(bleed):
    picture = Image.new("RGBA", (750, 1050))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 749, 1049), 40, BLACK)
    ImageDraw.Draw(picture).ellipse((300, 450, 450, 600), (0, 0, 0, 0))
    picture.save("back.png")
    printed = back_of(f"cards.bleed = '{bleed}'")
    x, y = printed.width // 2, printed.height // 2
    assert printed.getpixel((x, y)) == (255, 255, 255)  # a hole in the middle is meant
    ImageDraw.Draw(printed).rectangle((x - 40, y - 40, x + 40, y + 40), BLACK)
    assert share(printed.crop((0, 0, printed.width - 1, printed.height - 1)), BLACK) == 1


@pytest.mark.parametrize(
    ("toml", "options", "key", "why"),
    [
        ("cards.size = 'mini'", {"only": "tiles"}, "cards.size", "prints no playing cards"),
        ("cards.bleed = '3mm'", {"only": "board"}, "cards.bleed", "prints no playing cards"),
        ("cards.back = 'x.png'", {"only": "board"}, "cards.back", "prints no playing cards"),
        ("cards.faces = 'faces'", {"only": "small-cards"}, "cards.faces", "small cards keep their own look"),
        ("cards.indices = false", {"only": "cards"}, "cards.indices", "cards.faces"),
        (
            "cards.faces = 'faces'",
            {"only": "cards", "game": "tricktactoe"},
            "cards.faces",
            "none of its pictures",
        ),
        (
            "cards.back = 'text:A'\nprinter.duplex = 'none'",
            {"only": "cards"},
            "cards.back",
            "prints no backs",
        ),
        ("cutter.area = '170x230mm'", {"only": "tiles"}, "cutter.area", "--format svg"),
        ("cutter.area = '170x230mm'", {"only": "cards", "format": "svg"}, "cutter.area", "will not line up"),
    ],
)
def test_setting_that_changes_nothing_says_why(toml, options, key, why):
    write("faces/keep", "")
    Image.new("RGB", (500, 700), YELLOW).save("faces/K.png")
    write("pnp.toml", toml)
    (warning,) = laid_out(**options).warnings
    assert warning.key == key and why in str(warning)


@pytest.mark.parametrize(
    ("toml", "parts"),
    [("cards.size = 'mini'", "board"), ("cards.size = 'mini'", "box"), ("cards.back = 'text:A'", "rules")],
)
def test_setting_that_shows_without_printed_cards_gets_no_warning(toml, parts):
    write("pnp.toml", toml)
    assert laid_out(only=parts, game="royal").warnings == []
