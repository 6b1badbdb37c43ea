"""Why a number is what it is: explanations, the inspector, breakpoints and driving."""
