"""The book's one MkDocs hook. It stands here because MkDocs lets a hook import its neighbours."""

import gc
import sys

from builder.site.hook import Stages

# The imports make many lasting objects, which the default would search again and again.
gc.set_threshold(100_000)
# Where Jupyter has installed it, this grammar takes over a second to import, and goes unused.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

_stages = Stages()
on_startup = _stages.start
on_pre_build = _stages.prepare
on_nav = _stages.read_and_run
on_page_markdown = _stages.write_markdown
on_env = _stages.finish_html
on_post_page = _stages.lead_to_chinese
on_post_build = _stages.check_and_publish
on_build_error = _stages.explain
on_serve = _stages.follow_the_reader
