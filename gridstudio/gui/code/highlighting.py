"""Colours for Python, a line at a time."""

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextDocument

from gridstudio.gui.shell.theme import is_dark

# On light and on dark. A token that is not listed takes the colour of its wider kind.
_COLOURS = {
    Comment: ("#667085", "#9aa3b3"),
    Keyword: ("#7445d6", "#bfa3ff"),
    Operator.Word: ("#7445d6", "#bfa3ff"),
    Name.Builtin: ("#2563cf", "#8db8ff"),
    Name.Decorator: ("#2563cf", "#8db8ff"),
    Name.Function: ("#2563cf", "#8db8ff"),
    Number: ("#b4500a", "#ffab6b"),
    String: ("#0b7a4c", "#5fdba0"),
}
# A line's state is the index of the quotes that are open at its end.
_OPEN_QUOTES = ("", '"""', "'''")
_LONGEST_COLOURED = 2000


class PythonHighlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._lexer = PythonLexer()

    def highlightBlock(self, text: str) -> None:
        quotes = _OPEN_QUOTES[max(self.previousBlockState(), 0)]
        source = f"{quotes}{text if len(text) <= _LONGEST_COLOURED else ''}\nx"
        start, dark = -len(quotes), is_dark()
        for _, kind, token in self._lexer.get_tokens_unprocessed(source):
            length = len(token.encode("utf-16-le", "surrogatepass")) // 2  # as Qt counts
            if listed := next((each for each in _COLOURS if kind in each), None):
                colour = QColor(_COLOURS[listed][dark])
                self.setFormat(max(start, 0), length + min(start, 0), colour)
            if kind in String and token in _OPEN_QUOTES:
                quotes = token
            start += length
        # The x on the next line is part of a string only if that is still open.
        self.setCurrentBlockState(_OPEN_QUOTES.index(quotes) if kind in String else 0)
