"""The few words that the referee knows. They order its guesses and raise doubts, but never find a key."""

import re
from functools import lru_cache


def _any_of(words: str, signs: str = "") -> re.Pattern[str]:
    """Return a search for whole words, or for signs and the words of scripts that have no spaces."""
    whole = rf"(?<![^\W\d_])(?:{'|'.join(words.split())})(?![^\W\d_])"
    return re.compile("|".join([whole, *signs.split()]), re.IGNORECASE)


WIN = _any_of(
    r"wins? won winners? victor\w+ gan(?:a|as|ó|o|aste|ado|ada|ados|adas|ador) ganh\w+ venc\w+ vitórias? "
    r"gagn\w+ victoires? gew[oi]nn(?:en|st|t|er) siege? vint[oaei] vinc\w+ vittori\w wygra\w+ выигр\w+ "
    r"побед\w* kazand\w+ menang thắng",
    "赢 贏 胜 勝 获胜 승리 이겼",
)
LOSS = _any_of(
    r"loo?ses? lost loss(?:es)? loo?sers? defeats? pierd\w+ perd\w+ derrotas? défaites? verl[oi]e?r\w+ "
    r"niederlagen? pers[oaei] sconfitt\w przegra\w+ проигр\w+ поражен\w+ kaybet\w+ kalah thua",
    "输 輸 负 負 败 敗 패배 졌",
)
OTHER_SIDE = _any_of(
    r"house casino dealer computer cpu bank banker (?-i:I)(?=\s(?:win|won|los)) casa banca banco banque "
    r"maison haus croupier computador\w* ordinateur opponent казино",
    "庄 莊 电脑 赌场",
)
_NOT_YET = _any_of(
    r"if unless or to when will would must needs? can could may try until before not no nor neither yet "
    r"again next better false by si se para pour wenn oder ou o um zu nicht pas não non per",
    r"\? n't 'll 如果 或 没 不 未",
)
BET = _any_of(
    r"bets? betting wager\w* stakes? apuest\w+ apost\w+ mise[rz]? einsatz setz\w+ "
    r"punta\w+ scommess\w ставк\w",
    "注 賭け 베팅",
)
BALANCE = _any_of(
    r"balance bankroll bank money cash purse wallet funds chips credits? saldo dinero dinheiro solde argent "
    r"guthaben konto\w* geld kapital баланс",
    r"余额 餘額 残高 所持金 잔액 \bhave\s\$",
)
LAST_BALANCE = _any_of(r"(?:final|ending|closing)\s(?:balance|bankroll|chips|money|cash) leave\swith")
CURRENCY = _any_of(r"dollars? euros? chips? coins? credits?", r"[$€£¥₹₽元円]")
AVERAGE = _any_of(
    r"average avg mean promedio media média moyenne durchschnitt\w* schnitt средн\w+", "平均 평균"
)
NO_FIGURE = _any_of(r"seconds? secs? ms time elapsed seed exit code version theor\w+ expected exact", "秒")
PERCENT = _any_of(r"percent pct por\sciento prozent", "%")
RATE = _any_of(r"rate perc\w+ porc\w+ pct prob\w+ chance", "% 率")
NET = _any_of(r"net\w* profit lucro beneficio bénéfice reingewinn прибыль", "净 利润 収支")
PART = _any_of(
    r"first 1st opening come.?out natural\w* points? craps sevens? streak longest most max\w* row ratio "
    r"after on\sroll primer\w* punto ponto racha ersten?"
)
_SCORE = re.compile(
    r"# ?(?:%|of|/)|[:=] ?#|(?:wins|losses|won|lost) #|# (?:wins|losses|games)|# ?[局回次场盘]"
    r"|(?:number of|total) (?:wins|losses|games)|(?:wins|losses) (?:is|was|are|were) #",
    re.IGNORECASE,
)
_RULE = re.compile(r"(?:win|lose)s? on|# and you|# loses", re.IGNORECASE)
PLAYER = re.compile(r"(?:player|shooter|jugador|jogador|spieler|joueur|玩家) ?№?$", re.IGNORECASE)
OTHER_BET = re.compile(r"don.?t[ _-]?pass", re.IGNORECASE)


def word_for(text: str) -> bool | None:
    """Return True for a word of the player's win, False for one of a loss, and None for both or neither."""
    wins, loses = bool(WIN.search(text)), bool(LOSS.search(text))
    if wins == loses:
        return None
    return loses if OTHER_SIDE.search(text) else wins


@lru_cache(1024)
def plainly_says(shape: str) -> bool | None:
    """Return whether a shape plainly announces a win or a loss. A reminder, a prompt or a score does not."""
    clauses = re.findall(r"[^.!?。！？…⏎]+\??", shape)
    said = {word_for(clause) for clause in clauses if not _is_talk(clause.strip())} - {None}
    return said.pop() if len(said) == 1 else None


def _is_talk(clause: str) -> bool:
    return any(talk.search(clause) for talk in (_SCORE, _RULE, _NOT_YET))
