"""Text art: shapes, pages and found poems."""

from verseloom.art.found import Quotation, quotations
from verseloom.art.layout import lay_out, write_shape
from verseloom.art.pages import page, save_page
from verseloom.art.shape import Shape

__all__ = ["Quotation", "Shape", "lay_out", "page", "quotations", "save_page", "write_shape"]
