"""How the curves of a plot are told apart, in the window and on paper."""

# Okabe and Ito's colours, which colour-blind eyes tell apart, with the yellow darkened.
ON_LIGHT = ("#0072b2", "#d55e00", "#009e73", "#b6599b", "#e69f00", "#56b4e9", "#3c4454", "#8a7d00")
ON_DARK = ("#56b4e9", "#f5a13a", "#35c9a0", "#e18fc3", "#f0e442", "#8f8fff", "#d5d9e2", "#ff7a5c")
# Lengths of ink and gap, in line widths.
DASHES = ((), (4.0, 2.0), (1.0, 1.6), (5.0, 1.6, 1.0, 1.6))
