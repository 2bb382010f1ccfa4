"""A program's print statements, with its mistake in a sum, the balance, the score or the summary."""

_GREEN, _RED, _CYAN = 32, 31, 36


def printed(runs, words, layout, mistake):
    lines = [line for games in runs for line in _Run(words, layout, mistake).lines(games)]
    return "\n".join(lines) + "\n"


class _Run:
    def __init__(self, words, layout, mistake):
        self.words = words
        self.layout = layout
        self.mistake = mistake
        self.played = []
        self.balance = layout.balance

    def lines(self, games):
        layout = self.layout
        if layout.shell_prompt:
            yield layout.shell_prompt
        if layout.banner:
            yield self._say("title")
        if layout.banner == "rules":
            yield from self._say("rules").splitlines()
        if layout.balance is not None:
            yield self._say("balance", m=self._money(self.balance))
        for game in games:
            self.played.append(game)
            parts = list(self._game(game))
            yield from ["  ".join(parts)] if layout.one_line else parts
            if layout.asks_again:
                yield self._say("again") + (" n" if len(self.played) == len(games) else " y")
            if layout.between_games is not None:
                yield layout.between_games
        closing = [self._closing(figure) for figure in layout.closing]
        yield from [", ".join(closing)] if layout.closing_on_one_line else closing
        if layout.banner:
            yield self._say("farewell")

    def _game(self, game):
        if self.layout.counts_games:
            yield self._say("game", n=len(self.played))
        if self.layout.balance is not None:
            yield self._say("bet", m=game.bet)
        *lines, last = self._rolls(game)
        yield from lines
        if self.layout.verdict_beside_roll:
            yield f"{last} - {self._verdict(game)}"
        else:
            yield last
            yield self._verdict(game)
        if self.layout.balance is not None:
            self.balance += self._gain(game)
            yield self._say("balance", m=self._money(self.balance))
        if self.layout.score:
            wins = self._wins(misses_points=self.mistake == "the score misses made points")
            yield self._say("score", w=wins, l=len(self.played) - self._wins())

    def _rolls(self, game):
        layout = self.layout
        if layout.roll == "list":
            yield self._say("list", t=game.totals)
            return
        for number in range(1, len(game.rolls) + 1):
            lines = self._roll(game, number)
            if layout.counts_rolls:
                lines[0] = f"{self._say('roll number', n=number)} {lines[0]}"
            if layout.prompt == "same line":
                lines[0] = f"{self._say('prompt')} {lines[0]}"
            if layout.prompt == "own line":
                yield self._say("prompt")
            yield from lines
            goes_on = number < len(game.rolls)
            if goes_on and number == 1 and layout.names_point:
                yield self._say("point", _CYAN, p=game.totals[0])
            if goes_on and number > 1 and layout.reminds:
                yield self._say("reminder", p=game.totals[0])

    def _roll(self, game, number):
        a, b = game.rolls[0 if self.mistake == "the first faces are printed again" else number - 1]
        if self.mistake == "the second die is printed one too low":
            b -= 1
        total = game.totals[number - 1]
        if not self.layout.roll.startswith("dice apart"):
            return [self._say(self.layout.roll, a=a, b=b, t=total)]
        lines = [self._say("die", n=1, a=a), self._say("die", n=2, a=b)]
        if self.layout.roll == "dice apart and total":
            lines.append(self._say("total", t=total))
        return lines

    def _verdict(self, game):
        if not self.layout.four_verdicts:
            phrase = "win" if game.won else "loss"
        elif len(game.rolls) == 1:
            phrase = "natural" if game.won else "craps"
        else:
            phrase = "made" if game.won else "seven out"
        return self._say(phrase, _GREEN if game.won else _RED, t=game.totals[-1], p=game.totals[0])

    def _gain(self, game):
        if game.won:
            return 0 if game.made_point and self.mistake == "a made point is not paid" else game.bet
        if self.mistake == "the balance never falls":
            return 0
        if self.mistake == "a 7 costs the bet twice" and len(game.rolls) > 1:
            return -2 * game.bet
        return -game.bet

    def _closing(self, figure):
        games, mistake, decimals = self.played, self.mistake, self.layout.decimals
        wins = self._wins(misses_points=mistake == "the summary misses made points")
        losses = len(games) - self._wins()
        share = wins / (max(losses, 1) if mistake == "the percentage is wins over losses" else len(games))
        if mistake == "the percentage is rounded to 0":
            share = int(share)
        money = sum(self._gain(game) for game in games if game.won or mistake != "the money ignores losses")
        rolls = sum(len(game.rolls) - (mistake == "the average misses first rolls") for game in games)
        values = {
            "games": len(games),
            "wins": wins,
            "losses": losses,
            "percent": f"{100 * share:.{decimals}f}",
            "money": self._money(money),
            "average": f"{rolls / len(games):.{decimals}f}",
        }
        return self._say(figure, n=values[figure])

    def _wins(self, misses_points=False):
        return sum(game.won and not (misses_points and game.made_point) for game in self.played)

    def _money(self, dollars):
        return f"{dollars:.2f}" if self.layout.cents else str(dollars)

    def _say(self, phrase, colour=None, **values):
        text = self.words[phrase].format(**values)
        return f"\x1b[{colour}m{text}\x1b[0m" if colour and self.layout.colours else text
