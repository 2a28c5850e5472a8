"""The words that people and other card tools put in headers, total rows and sheet names."""

import re
import unicodedata

_DROPPED = re.compile(r"(?<=\w) *(?:\(.*\)|\[.*\])|[\W_]")


def folded(label: str) -> str:
    """A header without case, accents, spaces, punctuation or an aside in brackets. "#" reads as "number"."""
    return _DROPPED.sub("", unicodedata.normalize("NFKD", label[:80].replace("#", "number").casefold()))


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
    adet kiekis kogus daudzums количество кол-во копии копий кількість брой ποσότητα αντίτυπα
    枚数 数量 數量 张数 張數 수량 매수
""")
LIKELY_COUNTS = _words("""
    amount amt frequency freq cards copy in-deck per-deck repeat repeats multi instances occurrences pcs
    nombre nb nbre liczba miktar
""")
"""The quantity only where every cell is a small whole number, as these words have other meanings too."""
POSSIBLE_COUNTS = _words("number num no nr n x total print card counter")
"""As often a card's own number as its quantity, so these are only suggested."""

NAMES = _words("""
    name card-name name-of-card kartenname nom nom-de-la-carte nom-carte nombre nombre-de-la-carta nombre-carta nome
    nome-da-carta nome-carta naam kaartnaam namn navn nimi nazwa nazwa-karty název jméno názov név nume naziv ime isim
    название имя наименование назва име όνομα 名前 名称 名稱 カード名 卡名 이름
""")
TITLES = _words("""
    title card-title titel kartentitel bezeichnung titre título titolo tytuł otsikko cím titlu başlık заголовок τίτλος
    タイトル 标题 標題 제목
""")
LIKELY_NAMES = _words("names card karte carte carta kaart kort karta карта heading headline")
"""The name only where the cells are text."""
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
                           r"|notes|scratch|lookup|dropdown|validation|keywords|chart|graph")  # fmt: skip
"""These may be decks too, so they are only doubted."""
DEFAULT_SHEET = re.compile(r"(sheet|worksheet|table|tabelle|feuil|feuille|hoja|foglio|planilha|folha|blad|ark|taul"
                           r"|arkusz|list|munka|sayfa|лист|аркуш|φυλλο|シート|工作表|시트)\d*")  # fmt: skip
