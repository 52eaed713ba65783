"""What the page holds beside its script, for the unit tests. Run as a module, it prints that as JSON."""

import json

from tallyhill.page.opening import opening
from tools.page import formulas, strings

if __name__ == "__main__":
    print(json.dumps({"strings": strings(), "formulas": formulas(), "opening": opening()}))
