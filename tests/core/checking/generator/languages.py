"""What programs say. A bar parts the ways of saying one thing.

In a phrase, a and b are the faces, t the total, p the point, m money, w and l the score, and n a figure.
"""

ENGLISH = {
    "title": "Welcome to Craps!|=== CRAPS ===|CS 101 Lab 4: Craps|Craps simulator v1.0",
    "rules": "Roll 7 or 11 on the first roll and you win.\nRoll 2, 3 or 12 and you lose.\n"
    "Anything else is your point: roll it again before a 7 to win."
    "|Rules: 7 or 11 wins, 2, 3 or 12 loses.\n4, 5, 6, 8, 9 or 10 becomes the point.",
    "game": "Game {n}|--- Game #{n} ---|Round {n}:",
    "roll number": "Roll {n}:|#{n}",
    "prompt": "Press Enter to roll...|Hit <Enter> to throw the 2 dice:",
    "total": "You rolled {t}|Rolled a {t}.|The dice show {t}|Total: {t}",
    "sum": "You rolled {a} + {b} = {t}|Player rolled {a} + {b} = {t}|{a}+{b}={t}",
    "faces and total": "You rolled a {a} and a {b} for a total of {t}.|Dice: [{a}] [{b}] Sum: {t}"
    "|Rolled {t} ({a}, {b})|Die 1: {a}, Die 2: {b}, Total: {t}",
    "faces": "You rolled {a} and {b}|Dice: ({a}, {b})",
    "die": "Die {n}: {a}|Dice #{n} shows {a}",
    "list": "Rolls: {t}|{t}",
    "point": "Point is {p}|Your point is {p}. Roll {p} again to win, or 7 to lose.|The point is set to {p}.",
    "reminder": "Still need a {p}.|No luck, roll again.|You neither win nor lose. Keep rolling!",
    "win": "You win!|Player wins|WIN|The house loses.|Congratulations!",
    "loss": "You lose.|Player loses|LOSS|The house wins.|Sorry, better luck next time.",
    "natural": "Natural! You win!|{t} on the first roll, you win!|Lucky!",
    "craps": "Craps! You lose.|{t} is craps. House wins.|Crapped out!",
    "made": "You made your point!|You hit your point of {p}. You win!|Point made, winner!",
    "seven out": "Seven out!|You rolled a 7 before your point. You lose.|You did not make your point.",
    "bet": "Enter your bet: {m}|You bet ${m}|Wager? {m}",
    "balance": "Balance: ${m}|You have {m} chips.|Your bankroll is now ${m}",
    "score": "Wins: {w} Losses: {l}|Score: you {w}, house {l}|Record {w}-{l}",
    "again": "Play again? (y/n)|Another game?",
    "games": "Games played: {n}|You played {n} games",
    "wins": "Wins: {n}|You won {n} games|Total wins = {n}",
    "losses": "Losses: {n}|You lost {n} games|House wins: {n}",
    "percent": "Win percentage: {n}%|You won {n}% of the time|Winning rate = {n} percent",
    "money": "Net winnings: ${n}|Profit: {n}",
    "average": "Average rolls per game: {n}|A game took {n} rolls on average",
    "farewell": "Thanks for playing!|Goodbye.|Process finished with exit code 0",
}

# The other languages give the phrases in the order of the English, parted by semicolons.
_OTHERS = {
    "Spanish": "¡Bienvenido al juego de Craps!;Con 7 u 11 ganas. Con 2, 3 o 12 pierdes.;"
    "Partida {n}|Juego #{n};Tiro {n}:;Pulsa Enter para lanzar...;Sacaste {t}|La suma es {t};"
    "El jugador tiró {a} + {b} = {t};Dados: {a} y {b}, suma {t};Salieron {a} y {b};Dado {n}: {a};"
    "Tiradas: {t};El punto es {p};Necesitas un {p}.|Sigue tirando.;¡Ganaste!|El jugador gana;"
    "Perdiste.|Gana la casa;¡Natural! Ganas.;¡Craps! Pierdes.;¡Hiciste tu punto!;Salió 7, pierdes.;"
    "Apuesta: {m};Saldo: ${m};Ganadas: {w} Perdidas: {l};¿Otra vez?;Partidas jugadas: {n};Victorias: {n};"
    "Derrotas: {n};Porcentaje de victorias: {n}%;Ganancia neta: {n};Promedio de tiros: {n};"
    "Gracias por jugar.",
    "Portuguese": "Jogo de Craps;7 ou 11 ganha. 2, 3 ou 12 perde.;Rodada {n};Jogada {n}:;"
    "Aperte Enter para jogar:;Você tirou {t};Dados: {a} + {b} = {t};Saiu {a} e {b}, total {t};"
    "Saiu {a} e {b};Dado {n}: {a};Jogadas: {t};Seu ponto é {p};Jogue de novo.;Você ganhou!;Você perdeu!;"
    "Natural! Ganhou.;Craps! Perdeu.;Acertou o ponto {p}!;Tirou 7 antes do ponto.;Aposta: {m};"
    "Saldo: R$ {m};Placar: {w} x {l};Continuar?;Jogos: {n};Vitórias: {n};Derrotas: {n};"
    "Aproveitamento: {n}%;Lucro: {n};Média de jogadas: {n};Fim de jogo.",
    "German": "Willkommen bei Craps!;7 oder 11 gewinnt, 2, 3 oder 12 verliert.;Spiel {n}|{n}. Runde;"
    "{n}. Wurf:;Enter zum Würfeln...;Du hast eine {t} gewürfelt.;Gewürfelt: {a} + {b} = {t};"
    "Augen {a} und {b}, Summe {t};Die Würfel zeigen {a} und {b};Würfel {n}: {a};Würfe: {t};"
    "Der Punkt ist {p}.;Du brauchst eine {p}.;Gewonnen!;Leider verloren.|Die Bank gewinnt.;"
    "Sofort gewonnen!;Craps, verloren.;Punkt getroffen!;Eine 7, verloren.;Einsatz: {m};Guthaben: {m} €;"
    "Stand {w}:{l};Nochmal?;Spiele: {n};Siege: {n};Niederlagen: {n};Gewinnquote: {n} %;Gewinn: {n} €;"
    "Würfe pro Spiel: {n};Tschüss!",
    "Russian": "Игра Крэпс;7 или 11 — победа, 2, 3 или 12 — проигрыш.;Игра {n}|Раунд №{n};Бросок {n}:;"
    "Нажмите Enter...;Выпало {t};Выпало {a} + {b} = {t};Кости: {a} и {b}, сумма {t};Кости: {a} и {b};"
    "Кубик {n}: {a};Броски: {t};Ваше очко: {p};Бросайте ещё.;Вы выиграли!;Вы проиграли.;Победа сразу!;"
    "Крэпс! Проигрыш.;Очко выпало снова!;Семёрка, вы проиграли.;Ставка: {m};Баланс: {m} руб.;Счёт {w}:{l};"
    "Ещё раз?;Всего игр: {n};Побед: {n};Поражений: {n};Процент побед: {n}%;Прибыль: {n};"
    "Среднее число бросков: {n};До свидания!",
    "Chinese": "欢迎来到花旗骰游戏;第一次摇出7或11点玩家胜，摇出2、3或12点庄家胜。;第{n}局;第{n}次：;"
    "按回车键掷骰子：;玩家摇出了{t}点;玩家掷出 {a} + {b} = {t};骰子是{a}和{b}，共{t}点;骰子：{a}，{b};"
    "骰子{n}：{a};点数：{t};目标点数是{p};继续摇骰子;玩家胜！|你赢了！;庄家胜！|你输了。;首轮获胜！;"
    "首轮就输了。;摇中目标，玩家胜！;摇出7点，庄家胜！;请下注：{m};你的总资产为：{m}元;{w}胜{l}负;"
    "再玩一局？;共{n}局;赢了{n}局;输了{n}局;胜率：{n}%;净收益：{n}元;平均每局{n}次;游戏结束",
    "Japanese": "クラップスへようこそ;7か11で勝ち、2、3、12で負けです。;第{n}ゲーム;{n}投目:;"
    "Enterで振ります:;出目は{t}です;出目: {a} + {b} = {t};{a}と{b}で合計{t};{a}と{b}が出ました;"
    "サイコロ{n}: {a};出目: {t};ポイントは{p}です;もう一度振ります;あなたの勝ち！;あなたの負け。;"
    "ナチュラル！;クラップス！;ポイント達成！;セブンアウト。;賭け金: {m};所持金: {m}円;{w}勝{l}敗;"
    "続けますか？;ゲーム数: {n};勝ち: {n}回;負け: {n}回;勝率: {n}%;収支: {n}円;平均投数: {n};終了します",
    "Arabic": "مرحبا بك في لعبة كرابس;تفوز عند 7 أو 11 وتخسر عند 2 أو 3 أو 12;الجولة {n};الرمية {n}:;"
    "اضغط للرمي:;حصلت على {t};النرد {a} + {b} = {t};النرد {a} و {b} والمجموع {t};النرد {a} و {b};"
    "النرد {n}: {a};الرميات: {t};نقطتك هي {p};ارم مرة أخرى;لقد فزت!;لقد خسرت.;فوز مباشر!;خسارة مباشرة.;"
    "حققت نقطتك!;ظهرت السبعة، خسرت.;الرهان: {m};الرصيد: {m};فوز {w} خسارة {l};جولة أخرى؟;عدد الجولات: {n};"
    "مرات الفوز: {n};مرات الخسارة: {n};نسبة الفوز: {n}%;الربح: {n};متوسط الرميات: {n};شكرا للعب",
}

LANGUAGES = {"English": ENGLISH} | {
    name: dict(zip(ENGLISH, phrases.split(";"), strict=True)) for name, phrases in _OTHERS.items()
}


def wording(language, chance):
    """One way of saying each thing."""
    return {phrase: chance.pick(ways.split("|")) for phrase, ways in LANGUAGES[language].items()}
