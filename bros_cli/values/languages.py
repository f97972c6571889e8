"""A document's language, from its commonest words."""

from collections import Counter

_COMMON_WORDS = {
    "en": "the and of for your you please thank invoice amount due payment price quantity receipt",
    "de": "und der die das fur sie wir bitte rechnung betrag datum menge preis mwst summe ust",
    "fr": "le les et du des pour vous facture montant tva ttc ht prix quantite reglement echeance",
    "es": "el los las por para factura fecha importe cantidad precio pago descripcion vencimiento",
    "it": "il di della per fattura importo quantita prezzo totale imponibile scadenza descrizione",
    "nl": "het een voor uw wij factuur bedrag aantal prijs btw totaal omschrijving factuurdatum",
    "pt": "nao da dos fatura valor quantidade preco pagamento descricao vencimento emissao",
    "pl": "faktura razem ilosc cena wartosc sprzedawca nabywca nip platnosci wystawienia",
    "cs": "faktura celkem mnozstvi cena dodavatel odberatel dph splatnosti vystaveni",
    "hr": "racun ukupno kolicina cijena iznos oib pdv kupac dospijeca",
    "sv": "och att faktura belopp antal pris moms summa forfallodatum betala",
    "da": "og til faktura beløb antal pris moms forfaldsdato cvr betaling",
    "nb": "og til faktura beløp antall pris mva forfallsdato kid betale",
    "fi": "lasku yhteensa maara hinta alv erapaiva viitenumero",
    "hu": "szamla osszesen mennyiseg egysegar afa vevo elado hatarido",
    "tr": "ve fatura toplam miktar fiyat kdv tarih tutar",
    "id": "dan jumlah harga tanggal pajak tunai kembali terima kasih",
}
_VOCABULARIES = {code: frozenset(words.split()) for code, words in _COMMON_WORDS.items()}


def language_of(words: set[str]) -> str | None:
    """The ISO 639-1 code for these folded words, if one language leads by two of them or more."""
    counts = Counter({code: len(words & known) for code, known in _VOCABULARIES.items()})
    (best, most), (_, next_most) = counts.most_common(2)
    return best if most >= 2 and most > next_most else None
