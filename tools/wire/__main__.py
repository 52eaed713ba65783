import sys

from tools.setup import ROOT

sys.path.insert(0, str(ROOT / "pycore"))

from tools.wire.models import REGISTRY, registry
from tools.wire.tabs import TABS, tabs
from tools.wire.typescript import DECLARATIONS, typescript

DECLARATIONS.write_bytes(typescript().encode())
REGISTRY.write_bytes(registry().encode())
TABS.write_bytes(tabs().encode())
print(f"Wrote {DECLARATIONS}, {REGISTRY} and {TABS}")
