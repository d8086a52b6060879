"""The stated limits: well above real studies, and low enough to refuse a runaway file at once."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 100 * MEGABYTE  # a workbook, as stored
MAX_TEXT_BYTES = 30 * MEGABYTE  # a CSV or text file, or the shared texts of an .xlsx
MAX_XLS_BYTES = 15 * MEGABYTE  # all the sheets of an .xls, which are loaded together
MAX_UNPACKED_BYTES = 1000 * MEGABYTE  # all the parts of a workbook, which are mostly streamed or skipped
MAX_PART_BYTES = 100 * MEGABYTE  # a part that is loaded whole, such as the content of an .ods

MAX_ROWS = 1_000_000  # that hold something
MAX_COLUMNS = 1_000  # raters, conditions or groups
MAX_LINE_CELLS = 16_384  # in a row of a file, transposed or not: the width of a sheet
MAX_CELLS_READ = 2_000_000  # from a file
MAX_CELLS_IN_MEMORY = 20_000_000  # of rows, an array or a data frame
MAX_CATEGORIES = 200
MAX_LABEL_LENGTH = 255  # the longest text that every spreadsheet function accepts
MAX_CELLS_WRITTEN = 10_000_000
MAX_FORM_SUBJECTS = 20_000
MAX_FORM_RATINGS = 500_000  # subjects by raters

MAX_VALUE = 1e50  # sums of its fourth power must not overflow
MIN_SIGNIFICANCE = 1e-6  # below it, spreadsheets' inverse distributions lose their digits
