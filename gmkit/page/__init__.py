"""A page of Markdown, as Obsidian writes it: its scenes, links, codes and quotes. It knows nothing of a campaign."""

from gmkit.page.links import Code, Link
from gmkit.page.sections import Page, Section

__all__ = ["Code", "Link", "Page", "Section"]
