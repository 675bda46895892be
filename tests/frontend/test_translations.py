import ast
import re
import shutil
from contextlib import chdir
from html.parser import HTMLParser
from io import StringIO
from pathlib import Path

import django
import polib
import pytest
import rest_framework
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.utils import translation
from rest_framework import serializers

from frontend.locale import libraries
from frontend.management.commands.translations import SOURCES

ROOT = Path(__file__).parents[2]
GREEK = Path("frontend/locale/el/LC_MESSAGES")
REMEDY = "Run `crazy-bullets translations`; see docs/translating.md."
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdar%]?|\{[\w:]+\}")
TAG = re.compile(r"<code>.*?</code>|</?\w[^>]*>")
SAME_IN_GREEK = {"API", "Email", "CSV", "JSON", "Online", "XLSX"}

each_domain = pytest.mark.parametrize("domain", SOURCES)


def catalogue(domain, root=ROOT):
    return polib.pofile(str(root / GREEK / f"{domain}.po"))


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def contents(entries):
    return {(entry.msgctxt or "", entry.msgid, entry.msgid_plural): forms_of(entry) for entry in entries}


def pairs(domain):
    """Each Greek form with its English one."""
    for entry in catalogue(domain).translated_entries():
        yield from zip([entry.msgid, entry.msgid_plural], forms_of(entry), strict=False)


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """A copy of the source, in which the command has just run."""
    copy = tmp_path_factory.mktemp("source")
    for package in SOURCES["django"]:
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("__pycache__", "*.mo"))
    with chdir(copy):
        call_command("translations", stdout=StringIO())
    return copy


@each_domain
def test_the_catalogue_has_every_string_of_the_source_and_no_other(extracted, domain):
    assert contents(catalogue(domain)).keys() == contents(catalogue(domain, extracted)).keys(), REMEDY


def test_no_string_of_a_script_escapes_extraction(extracted):
    """xgettext can lose its way in template literals and regular expressions, without a word."""
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "frontend/static").rglob("*.js"))
    marked = {polib.unescape(text) for text in re.findall(r'\bn?gettext\(\s*"((?:[^"\\]|\\.)*)"', scripts)}
    assert marked - {entry.msgid for entry in catalogue("djangojs", extracted)} == set()


def test_no_string_is_marked_inside_an_f_string_where_xgettext_cannot_see_it():
    hidden = [
        f"{path.name}:{call.lineno}"
        for package in SOURCES["django"]
        for path in (ROOT / package).rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and re.fullmatch(r"_|\w*gettext\w*", ast.unparse(call.func))
    ]
    assert hidden == []


@each_domain
def test_every_string_is_translated_and_none_is_a_guess(domain):
    assert [entry.msgid for entry in catalogue(domain) if not entry.translated()] == []


@each_domain
def test_every_translation_is_in_greek(domain):
    not_greek = {greek for _, greek in pairs(domain) if not re.search("[Ά-ώ]", greek)}
    assert {text for text in not_greek if re.search("[A-Za-z]", PLACEHOLDER.sub("", text))} <= SAME_IN_GREEK


@each_domain
@pytest.mark.parametrize("markup", [PLACEHOLDER, TAG], ids=["placeholders", "tags"])
def test_a_translation_keeps_its_markup(domain, markup):
    def parts(text):
        return sorted(markup.findall(text))

    assert [(english, greek) for english, greek in pairs(domain) if parts(english) != parts(greek)] == []


@each_domain
def test_the_compiled_file_says_what_the_catalogue_says(domain):
    compiled = polib.mofile(str(ROOT / GREEK / f"{domain}.mo"))
    assert contents(compiled) == contents(catalogue(domain).translated_entries()), REMEDY


def test_our_greek_comes_before_that_of_the_libraries():
    with translation.override("el"):
        with pytest.raises(ValidationError) as refused:
            validate_password("1234")
        assert [message.count("κωδικός") for message in refused.value.messages] == [1, 1]
        assert serializers.CharField().error_messages["blank"] == "Το πεδίο δεν μπορεί να είναι κενό."


def test_the_libraries_still_use_the_messages_that_we_translate_for_them():
    folders = [Path(django.__file__).parent / name for name in ("forms", "contrib/auth")]
    folders.append(Path(rest_framework.__file__).parent)
    source = "".join(path.read_text("utf-8") for folder in folders for path in folder.glob("*.py"))
    with translation.override("en"):
        messages = [str(message) for message in libraries.DJANGO + libraries.REST_FRAMEWORK]
    assert [message for message in messages if message not in source] == []


class Reader(HTMLParser):
    """Collects what a person would see or hear of a page."""

    LITERAL = ("script", "style", "code", "kbd")
    SPOKEN = ("alt", "title", "placeholder", "aria-label", "data-confirm", "data-refusal")

    def __init__(self):
        super().__init__()
        self.texts, self.literal = [], False

    def handle_starttag(self, tag, attrs):
        self.literal = tag in self.LITERAL
        self.texts += [value or "" for name, value in attrs if name in self.SPOKEN]

    def handle_endtag(self, tag):
        self.literal = False

    def handle_data(self, data):
        if not self.literal:
            self.texts.append(data)


def unmarked_words(template):
    blocks = r"{%\s*(blocktranslate|comment)\b.*?{%\s*end\1\s*%}"
    css_classes = r"{% block width %}.*?{% endblock %}"
    not_text = "|".join([blocks, css_classes, "{%.*?%}", "{{.*?}}", "{#.*?#}"])
    template = re.sub("(</?)(?={%)", r"\1div", template)  # an element whose name the template chooses
    reader = Reader()
    reader.feed(re.sub(not_text, " ", template, flags=re.DOTALL))
    reader.close()
    return [word for word in re.findall(r"[^\W\d_]{2,}", " ".join(reader.texts)) if word not in SAME_IN_GREEK]


def test_no_template_shows_text_that_is_not_marked():
    templates = sorted((ROOT / "frontend/templates").rglob("*.html"))
    found = {str(path.relative_to(ROOT)): unmarked_words(path.read_text("utf-8")) for path in templates}
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("<p>{% if late %}Hurry{% endif %} {{ name }}</p>", ["Hurry"]),
        ('<input aria-label="Name" class="wide"><kbd>Esc</kbd> twice', ["Name", "twice"]),
        ("<p title=\"{% translate 'Hint' %}\">{% blocktranslate %}Round {{ n }}{% endblocktranslate %}</p>", []),
    ],
)
def test_unmarked_text_is_told_from_marked_text(template, words):
    assert unmarked_words(template) == words
