"""What a heading, or the label of a row, says about the cells beside it, in English or French."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from xlkappa.reading.text import fold, shape, unaccented
from xlkappa.vocabulary import ID_WORDS, SUMMARY_WORDS


@lru_cache(maxsize=4096)
def _tokens(text: str) -> frozenset[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.replace("º", "°"))  # patientID
    return frozenset(re.findall(r"[^\W\d_]+°?|\d+", unaccented(text)))


def _words(*texts: str) -> frozenset[str]:
    return frozenset(token for text in texts for token in _tokens(text))


_SURE_ID = _words("id identifier identifiant n° numéro ipp nip mrn")
_ID = _SURE_ID | _words(*ID_WORDS, "participants cases items units names prénom surname sample échantillon specimen")
_ID |= _words(
    "image slide lame record block bloc individu individual person personne student élève animal subj dataset"
)
_ID_COMPANIONS = _words("no nr num number code first last full of de du d la le")
_INDEX = re.compile(r"|unnamed: \d+|index|level_0|\.\.\.1|x|row|ligne|obs|no\.?|n|nr|num|code")
_SUBJECT = _words("respondent répondant taster dégustateur panelist consumer volunteer volontaire child enfant")
_SUBJECT |= _words("mouse souris rat plot parcelle photo video scan radio lesion tooth dent essay copie trial essai")
_DEFAULT = re.compile(r"(v|x|var|col|column|colonne|field|champ)?[ _]?\d+")
_NUMBERED_RATER = re.compile(r"[rjeo][ _]?\d+")
_RATER = _words("rater judge observer reader coder annotator assessor examiner reviewer grader evaluator expert dr")
_RATER |= _words("juge observateur lecteur codeur annotateur évaluateur examinateur cotateur médecin raters juges")
_RATER |= _words("correcteur relecteur")
_CONDITION = _words("condition treatment traitement time temps visit visite method méthode session variable dose")
_CONDITION |= _words("redcap event")
_LEVEL = _words("before pre baseline control placebo low avant pré inclusion témoin contrôle faible")
_CATEGORY = _words("yes no oui non true false vrai faux absent present présent positive negative positif négatif")
_CATEGORY |= _words("normal abnormal anormal none mild moderate severe aucun léger modéré sévère good poor bon mauvais")
_CATEGORY |= _words("low high faible élevé benign malignant bénin malin agree disagree cat category catégorie grade")
_GROUP = _words("group groupe arm bras treatment traitement condition")
_VALUE = _words("value valeur rating cotation score grade note label category catégorie response réponse mesure")
_REMARK = _words("comment comments commentaire commentaires remark remarks remarque remarques observations")
_TIMESTAMP = _words("timestamp horodateur horodatage")
_DATE = _TIMESTAMP | _words("date dob naissance heure time")
_NOT_A_RATER = _words("age sex sexe gender genre consensus majority majorité gold agreement accord difference diff")
_NOT_A_RATER |= _words("truth rank ranks rang rangs conf confidence confiance delta écart variation évolution")
_VERDICT = _words("final finale retenu retenue arbitrage adjudication adjudicated decision reference")
_COVARIATE = _words("group groupe arm bras site centre center hospital hôpital ward service weight poids bmi imc min")
_COVARIATE |= _words("height taille year année change gain")
_MIDDLE = _words("mean means average moyenne moyennes moy median médiane")
_SUMMARY = _words(*SUMMARY_WORDS) - _words("grand général sous standard deviation écart type")
_SUMMARY_COMPANIONS = _words("grand général générale overall sous of de des du par row column ligne colonne all")
_SUMMARY_COMPANIONS |= _words("rank ranks rang rangs score scores result résultat sd dev")
_FREQUENCY = _words("n count effectif nombre freq frequency fréquence")
_STATISTIC = _FREQUENCY | _words("min max minimum maximum variance sd et stdev sem se cv iqr kappa p all ensemble")
_BOOKKEEPING = re.compile(r"redcap_(?!event_name).+|.+_complete|complete\?|filter_\$|.*\be-?mail\b.*|username")


def is_id(heading: str) -> bool:
    """`N° patient` is; `Patient 1` and `Patient score` are not."""
    tokens = _tokens(heading)
    return is_sure_id(heading) or (bool(tokens & _ID) and tokens <= _ID | _ID_COMPANIONS)


def is_sure_id(heading: str) -> bool:
    """Unlike `Patient`, who may be one of the raters."""
    tokens = _tokens(heading)
    said = bool(tokens & _SURE_ID) or heading == "#" or heading.endswith(" #")
    return said and len(tokens) <= 4 and not any(map(str.isdigit, tokens))


def is_index(heading: str) -> bool:
    """As pandas, R and others head their row numbers."""
    return bool(_INDEX.fullmatch(fold(heading)))


def may_number_subjects(heading: str) -> bool:
    """If 1, 2, 3 follow. Above other numbers, `mouse` may be a condition."""
    return _only(heading, _SUBJECT | _RATER)


def names_a_subject(heading: str) -> bool:
    """As `Case 12` does."""
    tokens = _tokens(heading)
    return bool(tokens & _ID) and any(map(str.isdigit, tokens)) and not tokens & _RATER


def names_a_rater(heading: str) -> bool:
    return bool(_tokens(heading) & _RATER or _NUMBERED_RATER.fullmatch(fold(heading)))


def names_values(heading: str) -> bool:
    """One rater, or a condition that often comes first."""
    return (names_a_rater(heading) and not lists_raters(heading)) or bool(_tokens(heading) & _LEVEL)


def names_a_category(heading: str) -> bool:
    return bool(_tokens(heading) & _CATEGORY)


def is_default(heading: str) -> bool:
    return bool(_DEFAULT.fullmatch(fold(heading)))


def lists_raters(heading: str) -> bool:
    """`Rater` or `Rater id` heads a column of raters' names; `Rater 1` heads one rater's values."""
    return _only(heading, _RATER)


def lists_conditions(heading: str) -> bool:
    return _only(heading, _CONDITION)


def lists_groups(heading: str) -> bool:
    return _only(heading, _GROUP)


def lists_values(heading: str) -> bool:
    return _only(heading, _VALUE)


def _only(heading: str, words: frozenset[str]) -> bool:
    tokens = _tokens(heading)
    return bool(tokens & words) and tokens <= words | _SURE_ID | _ID_COMPANIONS | {"name", "nom"}


def is_remark(heading: str) -> bool:
    return bool(_tokens(heading) & _REMARK)


def is_bookkeeping(heading: str) -> bool:
    """What REDCap, SPSS and online forms add to an export."""
    return bool(_BOOKKEEPING.fullmatch(fold(heading)))


def is_timestamp(heading: str) -> bool:
    return _only(heading, _TIMESTAMP)


def is_frequency(heading: str) -> bool:
    return _only(heading, _FREQUENCY)


def is_date(heading: str) -> bool:
    return bool(_tokens(heading) & _DATE)


def is_not_a_rater(heading: str, rating: bool) -> bool:
    """A fact about the subject, or something worked out from the ratings."""
    tokens = _tokens(heading)
    return bool(tokens & _NOT_A_RATER or (rating and tokens & _VERDICT)) or _only(heading, _COVARIATE)


def is_summary(label: str) -> bool:
    """`Total` and `Mean rank (n = 12)` are; `Total hip` is not."""
    tokens = _tokens(re.sub(r"\(.*\)", "", label))
    return fold(label).rstrip(" :") in SUMMARY_WORDS or (
        bool(tokens & _SUMMARY) and tokens <= _SUMMARY | _SUMMARY_COMPANIONS
    )


def mentions_a_summary(label: str) -> bool:
    return bool(_tokens(label) & (_SUMMARY | {"moyen"}))


def may_be_a_level(label: str) -> bool:
    """A summary word that also names the middle of a scale: poor, average, good."""
    return unaccented(label) in _MIDDLE


def is_total(label: str) -> bool:
    """A summary that cannot be the middle of a scale."""
    return is_summary(label) and not may_be_a_level(label)


def is_sum(label: str) -> bool:
    """`Total` may also end a scale: none, partial, total."""
    return is_summary(label) and not _tokens(label) & (_MIDDLE | {"std"}) and bool(_tokens(label) & _SUMMARY)


def is_statistic(label: str) -> bool:
    """Looser than a summary: Max could be a patient."""
    return bool(tokens := _tokens(label)) and tokens <= _STATISTIC | {"value"}


def siblings(headings: Sequence[str]) -> list[bool]:
    """Which headings belong to a series, such as r1, r2 or Dr A, Dr B."""
    stems = [re.sub(r"(^|[ _.])[a-z]$", r"\g<1>0", shape(heading)) for heading in headings]
    return ["0" in stem and stems.count(stem) > 1 for stem in stems]


def made_distinct(headings: Iterable[str]) -> tuple[str, ...]:
    """Headings that a workbook's own checks accept: no two alike, and none that reads as a total."""
    taken = set(SUMMARY_WORDS)
    distinct = []
    for heading in headings:
        name, copy = heading, 0 if fold(heading) in SUMMARY_WORDS else 1
        while name and fold(name) in taken:
            copy += 1
            name = f"{heading[:245]} ({copy})"
        taken.add(fold(name))
        distinct.append(name)
    return tuple(distinct)
