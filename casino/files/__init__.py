"""Charts and index tables, as people keep them in files.

Every line, column and mark of a file is used, or is named as passed over, or stops the load.
`sheet` cuts a file into fields. `layout` finds its `grids` and `lists`, and turns both into
`entries`. `key` reads what they left. `charts` and `index_plays` make sense of the entries, with
the grammars in `hands`, `moves` and `headings`, and `reading` lists the fields that nothing used.
"""

from .charts import LoadedChart, read_chart
from .index_plays import HI_LO_FILE, IndexPlays, read_deviations
from .saved import write_chart, write_deviations

__all__ = [
    "HI_LO_FILE",
    "IndexPlays",
    "LoadedChart",
    "read_chart",
    "read_deviations",
    "write_chart",
    "write_deviations",
]
