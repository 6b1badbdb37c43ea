"""The input for one setting, chosen from its declaration."""

from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import describe

_SLIDER_STEPS = 100


def exact_text(number: Value) -> str:
    """The shortest text that reads back as exactly this number."""
    if not isinstance(number, float):
        return "" if number is None else str(number)
    decimal, fraction = repr(float(number)).removesuffix(".0"), Fraction(number)
    fraction = fraction.limit_denominator(1000)
    return str(fraction) if len(decimal) > 12 and float(fraction) == number else decimal


class Field(QWidget):
    """The control for one parameter. It is read into `value` only when the user changes it."""

    edited = Signal()
    problem = Signal(str)  # empty once there is none

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self.parameter = parameter
        self.value = parameter.default
        self.gesture: object = None  # the same object throughout one drag
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)

    def set_value(self, value: Value) -> None:
        self.value = value
        with QSignalBlocker(self):
            self._show()
        self.problem.emit("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        assert isinstance(watched, QWidget)
        scrolling_past = event.type() == QEvent.Type.Wheel and not watched.hasFocus()
        if scrolling_past:
            event.ignore()
        return scrolling_past

    def _add(self, control: QWidget, stretch: int = 1) -> None:
        describe(control, tr(self.parameter.label), tr(self.parameter.help))
        control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        control.installEventFilter(self)
        self._row.addWidget(control, stretch)

    def _take(self, value: Value) -> None:
        changed = value != self.value
        self.set_value(value)
        if changed:
            self.edited.emit()

    def _show(self) -> None:
        raise NotImplementedError


class SwitchField(Field):
    def __init__(self, parameter: Parameter) -> None:
        super().__init__(parameter)
        self.box = QCheckBox()
        self._add(self.box)
        self.box.clicked.connect(self._take)

    def _show(self) -> None:
        self.box.setChecked(bool(self.value))


class ChoiceField(Field):
    def __init__(self, parameter: Parameter) -> None:
        super().__init__(parameter)
        self.box = QComboBox()
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.box.setMinimumContentsLength(8)
        unset: dict[str | None, str] = {None: tr("unset")} if parameter.optional else {}
        choices = unset | {name: tr(label) for name, label in parameter.choices.items()}
        self._names = list(choices)
        self.box.addItems(list(choices.values()))
        self._add(self.box)
        self.box.activated.connect(self._choose)

    def sizeHint(self) -> QSize:
        """The size at which every choice can be read whole."""
        box, metrics = self.box, self.box.fontMetrics()
        widest = max(metrics.horizontalAdvance(box.itemText(at)) for at in range(box.count()))
        option = QStyleOptionComboBox()
        option.initFrom(box)
        kind, text = QStyle.ContentsType.CT_ComboBox, QSize(widest + 4, metrics.height())
        width = box.style().sizeFromContents(kind, option, text, box).width()
        return QSize(width, box.sizeHint().height())

    def _choose(self, index: int) -> None:
        self._take(self._names[index])

    def _show(self) -> None:
        self.box.setCurrentIndex([str(name) for name in self._names].index(str(self.value)))


class NumberField(Field):
    def __init__(self, parameter: Parameter) -> None:
        super().__init__(parameter)
        self.line = QLineEdit()
        if parameter.optional:
            self.line.setPlaceholderText(tr("unset"))
        elif parameter.zero_is_automatic:
            self.line.setPlaceholderText(tr("automatic"))
        self.line.editingFinished.connect(self.commit)
        self.slider: QSlider | None = None
        narrow = self.fontMetrics().horizontalAdvance("0.0001") + 14
        self.line.setMinimumWidth(narrow)
        if _is_share(parameter):
            self.slider = QSlider(Qt.Orientation.Horizontal)
            self.slider.setRange(0, _SLIDER_STEPS)
            self.slider.valueChanged.connect(self._slide)
            self.slider.sliderPressed.connect(self._begin_drag)
            self.slider.sliderReleased.connect(self._end_drag)
            self._add(self.slider)
            self.line.setMaximumWidth(narrow)
        self._add(self.line)

    def commit(self) -> bool:
        """Take the typed text. False if it is no valid value."""
        if self.line.text() == self._text():
            self.problem.emit("")
            return True
        try:
            self._take(self._parse(self.line.text()))
        except InputError as error:
            self.problem.emit(str(error))
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if event.key() == Qt.Key.Key_Escape and self.line.text() != self._text():
            self.set_value(self.value)
        elif step and self.slider:
            self.slider.setValue(self.slider.value() + step)
        elif step and self.commit() and isinstance(self.value, int | float):
            if self.parameter.low <= self.value + step <= self.parameter.high:
                self._take(round(self.value + step, 12))
        else:
            super().keyPressEvent(event)

    def _text(self) -> str:
        automatic = self.parameter.zero_is_automatic and self.value == 0
        return "" if automatic else exact_text(self.value)

    def _parse(self, text: str) -> Value:
        if self.parameter.zero_is_automatic and not text.strip():
            return 0
        return replace(self.parameter, name=tr(self.parameter.label)).parse(text)

    def _slide(self, position: int) -> None:
        share = position / _SLIDER_STEPS
        self._take(float(min(max(share, self.parameter.low), self.parameter.high)))

    def _begin_drag(self) -> None:
        self.gesture = object()

    def _end_drag(self) -> None:
        self.gesture = None

    def _show(self) -> None:
        self.line.setText(self._text())
        self.line.setCursorPosition(0)
        if self.slider:
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(float(self.value or 0) * _SLIDER_STEPS))


def _is_share(parameter: Parameter) -> bool:
    """Whether it runs from 0 to 1, and is no tolerance too small for a slider to reach."""
    is_share = parameter.kind is float and parameter.low >= 0 and parameter.high <= 1
    return is_share and not 0 < float(parameter.default or 0) < 1 / _SLIDER_STEPS


def field_for(parameter: Parameter) -> Field:
    typed = SwitchField if parameter.kind is bool else NumberField
    field = (ChoiceField if parameter.choices else typed)(parameter)
    field.set_value(parameter.default)
    return field
