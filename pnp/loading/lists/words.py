"""The words that people and other card tools put in headers, total rows and sheet names."""

import re
import unicodedata
from functools import lru_cache

_ASIDE = re.compile(r"(?<=\w) *(?:[(（].*[)）]|\[.*\])")
_DROPPED = re.compile(rf"{_ASIDE.pattern}|[\W_]")
_WORD_STARTS = re.compile(r"(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=4096)
def folded(label: str) -> str:
    """A header without case, accents, spaces, punctuation or an aside in brackets. "#" reads as "number"."""
    return _DROPPED.sub("", unicodedata.normalize("NFKD", label[:80].replace("#", "number").casefold()))


@lru_cache(maxsize=1024)
def tokens(label: str) -> tuple[str, ...]:
    """The words of a header, each folded: `nbCartes` and "Nb. cartes (v2)" are both nb and cartes."""
    spaced = _WORD_STARTS.sub(" ", _ASIDE.sub("", label[:80]).replace("#", " # ").replace("%", " percent "))
    return tuple(filter(None, map(folded, re.split(r"[\s_\-/.'’:]+", spaced))))


def is_one_of(word: str, many: str) -> bool:
    """Whether a folded header is the singular of a sheet's name, or of one of its words, in the commonest languages."""
    plurals = {word, *(word + ending for ending in ("s", "es", "e", "en", "n")), word[:-1] + "ies"}
    return len(word) > 2 and not plurals.isdisjoint(tokens(many))


def _words(text: str) -> frozenset[str]:
    return frozenset(folded(word) for word in text.split())


COUNTS = _words("""
    count counts qty qtty qnty qnt quant quantity quantities copies copy-count duplication duplicates dupes dups
    card-count card-qty card-quantity card-copies deck-count deck-qty print-count print-qty print-quantity
    num-cards n-cards number-of-cards no-of-cards num-of-cards number-cards num-copies n-copies number-of-copies
    no-of-copies num-of-copies number-copies number-in-deck no-in-deck num-in-deck qty-in-deck quantity-in-deck
    count-in-deck copies-in-deck amount-in-deck cards-in-deck copies-per-deck qty-per-deck number-per-deck how-many
    number-to-print qty-to-print quantity-to-print copies-to-print amount-of-cards card-amount multiplicity
    anzahl anz menge stück stückzahl kopien exemplare kartenanzahl anzahl-karten anzahl-der-karten
    quantité qté exemplaires nombre-de-cartes nombre-d'exemplaires nb-cartes nb-de-cartes nb-exemplaires
    cantidad cant copias ejemplares número-de-copias número-de-cartas quantitat quantidade qtd qtde quantità qtà copie
    aantal hoeveelheid exemplaren kopieën antal antall kopior kopier määrä lukumäärä kpl
    ilość liczba-kart liczba-kopii kopie sztuk počet množství počet-kusů darab darabszám mennyiség cantitate količina
    kart-sayısı adet kiekis kogus daudzums количество кол-во копии копий кількість брой ποσότητα αντίτυπα
    枚数 数量 數量 张数 張數 份数 份數 部数 수량 매수 장수 jumlah số-lượng จำนวน
""")
LIKELY_COUNTS = _words("""
    amount amt frequency freq cards copy in-deck per-deck repeat repeats multi instances occurrences pcs
    nombre nb nbre liczba miktar
""")
"""The quantity only where every cell is a small whole number, as these words have other meanings too."""
POSSIBLE_COUNTS = _words("number num no nr n x total print card counter")
"""As often a card's own number as its quantity, so the cells must speak for them."""

# The parts of which longer headers for the quantity are made, such as "Ilość w talii" or "No. of copies to print".
AMOUNTS = _words("amount amt frequency freq copy instances liczba 个数 個数 个數 개수")
NUMBERS = _words("number num no nr n nb nbr nbre nombre número numero zahl число кол во how many")
OF_A_DECK = _words("""
    deck decks pile stack pack box game print printed printing copies needed
    stapel kartenstapel spiel druck drucken paquet jeu pioche imprimer exemplaires mazo baraja juego imprimir copias
    baralho jogo mazzo gioco stampare spel lek kortlek pakka pakassa talii talia grze druku wydruku sztuk kopii
    balíčku balíček pakliban deste destede destedeki колоде колода колоды колоді игре печати копий τράπουλα
    デッキ 山札 投入 封入 印刷 卡组 卡組 牌组 牌組 牌库 牌庫 打印 덱 인쇄
""")
OF_CARDS = _words("""
    card cards tile tiles token tokens karte karten carte cartes carta cartas kaart kaarten kort kart karet karty
    карт карты карток カード 卡 卡牌 卡片 牌 카드
""")
JOINERS = _words("""
    of in the to per for a each this total all im pro der des zum gesamt de d du dans le la les par à en el del por
    no na do em nel nella di da per het van i w we v ve в на для у στην の 内 中 总 總 総 합계 총 adedi
""")
AT_THE_START = _words("initial starting start starter base default")
ONLY_COPIES = _words("qty quantity copies")
"""Even beside other words, as in "Qty 2 players", these seldom count anything but cards."""
OF_A_RULE = _words("max min maximum minimum limit draw drawn hand discard discarded owned allowed cost")
BESIDE_DRAWN_CARDS = _words("actions buys coins draws")
SUITS = _words("suit colour color farbe couleur palo")
CARDS = re.compile("card|kart|cart|карт")


def _either(known: frozenset[str]) -> str:
    # Short Latin words would be found inside others, as "a" and "count" are in "account".
    return "|".join(sorted(word for word in known if len(word) > 3 or not word.isascii()))


_BESIDE = _either(OF_A_DECK | OF_CARDS | {word for word in JOINERS if word > "\u3000"} | {"gesamt"})
COUNT_COMPOUND = re.compile(rf"(?:{_BESIDE}){{0,3}}(?:{_either(COUNTS)}|数|數|zahl)(?:{_BESIDE}){{0,3}}(?<=..)")
"""The same parts with no spaces between them, as German, Chinese and Japanese write them."""

NAMES = _words("""
    name card-name name-of-card kartenname nom nom-de-la-carte nom-carte nombre nombre-de-la-carta nombre-carta nome
    nome-da-carta nome-carta naam kaartnaam namn navn nimi nazwa nazwa-karty název jméno názov név nume naziv ime isim
    название имя наименование назва име όνομα 名前 名称 名稱 カード名 カード名称 卡名 이름
    名字 名 姓名 卡牌名 卡牌名称 卡牌名稱 卡牌名字 卡片名 卡片名称 卡片名稱 牌名 なまえ カードの名前
    카드명 카드-이름 명칭 nama tên ชื่อ שם الاسم اسم
""")
TITLES = _words("""
    title card-title titel kartentitel bezeichnung titre título titolo tytuł otsikko cím titlu başlık заголовок τίτλος
    タイトル 标题 標題 제목 題名 题目 題目
""")
LIKELY_NAMES = _words("names card karte carte carta kaart kort karta карта heading headline")
"""The name only where the cells are text."""
NAME_ENDING = re.compile("|".join(f"{folded(word)}$" for word in ("名", "名称", "名稱", "名前", "名字", "이름")))
PROMPTS = _words(
    "question prompt front word term phrase frage wort begriff mot pregunta palabra вопрос слово 問題 问题"
)
ANSWERS = _words("answer hint definition translation meaning solution antwort réponse respuesta ответ 答え 答案")
PROSE = _words("""
    text card-text rules rules-text rule effect effects description desc body ability abilities flavor flavour
    flavor-text flavour-text quote lore texte texto testo tekst effekt effet efecto efeito effetto efekt beschreibung
    descripción descrição descrizione opis текст описание эффект 効果
    説明 テキスト 效果 描述 说明 說明 효과 설명
""")
REMARKS = _words("notes note comment comments remarks feedback todo status artist illustrator author credits tags")
CATEGORIES = _words("""
    type card-type types kind category class suit faction rarity tier set pack expansion edition deck group family
    subtype element school colour color cost mana mana-cost price level phase side template layout frame
    typ kartentyp kategorie seltenheit farbe kosten tipo catégorie categoría couleur coût coste costo rareté rareza
    soort rodzaj rzadkość koszt тип категория редкость 種類 タイプ
    属性 レアリティ コスト 种类 类型 類型 稀有度 费用 종류 타입 등급
""")
PICTURE_HEADER = re.compile("image|img|picture|photo|^art(work)?$|illustr|icon|bild|immagin|obraz|画像|图|圖")
IDS = _words("id card-id uid uuid guid code ref sku index number no nr card-number card-no")
BACKS = _words("""
    back card-back back-side backside back-text back-image back-art rückseite verso reverso dorso achterkant baksida
    rewers рубашка
""")
_OTHERS = _words("""
    text card-text rules rules-text description desc effect ability type card-type cost value power attack defense
    defence health points vp image art icon front question answer prompt word category colour color flavor flavour
    notes rarity suit faction level id beschreibung kosten typ effekt bild texte effet coût texto descripción tipo
    coste efecto testo descrizione costo tekst opis koszt текст описание тип
""")
HEADERS = COUNTS | NAMES | TITLES | LIKELY_NAMES | BACKS | _OTHERS | {"amount"}

OWN_ROLE = COUNTS | NAMES | TITLES | IDS | BACKS | PROSE | REMARKS | _words("type card-type rarity image art icon")
"""Headers that mean the same under any group's label."""
GATHERINGS = _words("""
    stats statistics attributes properties props fields data values info card card-info card-data general basic basics
    details main misc other meta metadata
""")
"""Labels and keys that only gather columns, and add nothing to their meaning."""

CARD_LISTS = _words("""
    cards card-list deck decks cartes karten cartas carte kaarten karty карты カード 卡牌 카드 questions prompts
    flashcards entries records rows results
""")
"""Keys of JSON and YAML under which cards stand."""
CONTAINERS = CARD_LISTS | _words("data items list values content card")
DECK_NAMES = _words("deck deck-name category set set-name pack group topic theme id")
DECK_LABELS = NAMES | TITLES | DECK_NAMES | _words("description icon colour color back slug version author language")
CARD_PARTS = _words("""
    attacks abilities effects moves skills actions options choices answers costs rewards requirements triggers upgrades
    levels faces card-faces sides powers traits weaknesses resistances rulings images prices printings examples
""")
"""Keys under which a card has a list of objects of its own."""
VOCABULARIES = re.compile("tags|types|suits|ranks|colou?rs|order|keywords|rarities|categories|languages|authors|icons")
"""Keys of lists that describe the cards."""
ABOUT = _words("meta metadata settings config configuration options defaults default schema info version credits")
SECTIONS = _words("""
    deck decklist main maindeck main-deck mainboard side sideboard side-deck extra extra-deck commander companion
    maybeboard creatures lands spells instants sorceries artifacts enchantments planeswalkers pokémon trainer trainers
    energy events assets skills heroes allies units cards
""")
"""Headings in a player's deck list."""

TOTALS = _words("""
    total totals sum subtotal grand-total total-cards cards-total total-count total-qty total-quantity total-copies
    deck-total deck-size total-in-deck total-number-of-cards total-of-cards summe gesamt gesamtsumme insgesamt
    gesamtergebnis zwischensumme somme totaux sous-total total-général suma soma totale somma totaal totalt summa i-alt
    yhteensä razem łącznie celkem součet összesen toplam итого всего сумма разом σύνολο 合計 合计 总计 합계
""")
NOTES_SHEETS = _words("""
    notes note design-notes readme instructions help about info how-to how-to-use how-to-play changelog changes todo
    credits licence license legend glossary summary statistics stats calculations settings config lookup lookups rules
    notizen anleitung hinweise regeln notas instrucciones reglas remarques règles istruzioni notities uitleg заметки
""")
WORKING_SHEET = re.compile(r"balanc|pivot|calc|analy|statisti|summary|totals|probab|todo|ideas|playtest|log$|^lists$"
                           r"|notes|scratch|lookup|dropdown|validation|keywords|chart|graph|tall(y|ies)|economy"
                           r"|^sums?$|^stats$|distribution|breakdown|curve|feedback|^results$|^counts$|overview"
                           r"|auswertung|集計|统计|統計")  # fmt: skip
"""These may be decks too, so they are only doubted."""
CUT_SHEETS = _words("""
    removed cut cuts deleted unused rejected scrapped retired deprecated obsolete dropped shelved backup outdated
    entfernt gestrichen gestrichene entfernte supprimées retirées eliminadas descartadas usunięte удаленные ボツ 没 废弃
""")
SPARE_SHEETS = _words("old older previous archive archived graveyard ideas wip backlog maybe drafts alt alte archiv 旧")
LOG_HEADERS = _words("""
    date winner won win wins result players tester testers playtester session duration minutes turns rounds length
    game score scores feedback version changes datum sieger gewinner spieler dauer
""")
TALLY_HEADERS = _words("total totals sum share percent percentage ratio rate average avg mean median probability odds")
TALLYING = re.compile(r"\b(COUNT|COUNTA|COUNTIFS?|SUM|SUMIFS?|SUMPRODUCT|AVERAGE|AVERAGEIFS?)\(", re.IGNORECASE)
"""The functions by which one sheet counts up another."""
DEFAULT_SHEET = re.compile(r"(sheet|worksheet|table|tabelle|feuil|feuille|hoja|foglio|planilha|folha|blad|ark|taul"
                           r"|arkusz|list|munka|sayfa|лист|аркуш|φυλλο|シート|工作表|시트)\d*")  # fmt: skip
