import pytest

from firmware_app.config.text_file import decode_text

NAMES = ["Caf\u00e9", "\u20ac5 l\u2019\u00e9t\u00e9", "Gr\u00f6\u00dfe \u00a310", "\u017di\u017eek"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_a_short_text_reads_the_same_however_it_was_saved(name, line_end, mark, encoding):
    assert decode_text(f"{mark}a{line_end}{name}".encode(encoding), "file", 100) == f"a\n{name}"


@pytest.mark.parametrize("name", NAMES)
def test_a_byte_that_windows_1252_lacks_spoils_no_other_line(name):
    assert decode_text(b"# \x81\n" + name.encode("cp1252"), "file", 100).split("\n")[1] == name


def test_an_empty_file_reads_without_a_warning(caplog):
    assert (decode_text(b"", "file", 100), caplog.text) == ("", "")
