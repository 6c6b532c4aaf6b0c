"""What a tutorial's coach says about each topic, and the part of the table that it points at."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

SAYINGS: dict[str, dict[str, tuple[StrOrPromise, str]]] = {
    "moemoe": {
        "aim": (
            _("Let's play one hand. These cards are yours. You take cards in pairs, to collect sets called yaku."),
            "hand",
        ),
        "category": (
            _("This is the field. The number on top is a card's category: a card takes one of the same number."),
            "field",
        ),
        "attribute": (
            _("The bar at the bottom is its attribute. That is what scores: three moe, say, or five sisters."),
            "hand",
        ),
        "take": (_("▲ marks a card that can take. Tap the bright card in your hand, then the card under ▼."), ""),
        "stock": (
            _("After your card, the top of the stock is turned over, and takes in the same way. Now the bot's turn."),
            "stock",
        ),
        "yaku": (_("What you take is sorted by family here. The tags above say which yaku are near."), "near-pile"),
        "choice": (
            _("Two cards on the field match the bright one, so you choose. Tap it, and take the one marked."),
            "",
        ),
        "drawn": (_("The card from the stock matches two on the field, so you choose. Take the one marked."), "shown"),
        "lay": (
            _("Nothing matches, but you must still lay a card. It stays on the field. Tap the bright one twice."),
            "",
        ),
        "again": (_("Go on collecting: play the bright card."), ""),
        "moemoe": (
            _("You may stop with “mō ē” and score, or call “MoeMoe!” and try for more. This time, be brave."),
            "",
        ),
        "stop": (_("It grew! Only the player who stops scores, so stop before the bot does."), ""),
        "end": (
            _("That is a hand. A dealer who wins deals again. When both have had their turns, the higher total wins."),
            "",
        ),
    },
    "ikki": {
        "aim": (
            _("Athletes 1 to 9 lie face down. Turn up all you can: the rest are added, and the lowest sum wins."),
            "own-row",
        ),
        "stake": (
            _("Pick a side to count from, and stake princesses, which the winner takes. Two bring the hyper card."),
            "",
        ),
        "middle": (_("Everybody plays their own row at the same time. Tap the card under ▼."), ""),
        "count": (_("The number that you turned up names the next card. The small figures count from your side."), ""),
        "other_side": (_("When the card that it names is already up, count from the other side."), ""),
        "hyper": (_("A 5 names the middle from both sides, so you are stuck. But you brought the hyper card!"), ""),
        "mirror": (_("The 5 is face down again, and you go on. The hyper card works once a game."), ""),
        "end": (_("That is a game. The lowest sum takes every staked princess, and a tie is played again."), ""),
    },
}
