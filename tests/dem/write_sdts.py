"""Writes the tests' tilted plane as an SDTS raster transfer, which GDAL reads but cannot write."""
import struct

UNIT_END = b"\x1f"
FIELD_END = b"\x1e"

# A field's tag, the names of its subfields, and their ISO 8211 formats.
Field = tuple[str, str, str]


def record(fields: list[tuple[str, bytes]], is_header: bool) -> bytes:
    directory = body = b""
    for tag, data in fields:
        directory += b"%s%04d%04d" % (tag.encode(), len(data) + 1, len(body))
        body += data + FIELD_END
    start = 24 + len(directory) + 1
    kind = b"2L   06" if is_header else b" D     "
    return b"%05d%s%05d   4404" % (start + len(body), kind, start) + directory + FIELD_END + body


def text(*values: object) -> bytes:
    return UNIT_END.join(str(value).encode() for value in values)


def write_module(name: str, fields: list[Field], rows: list[list[bytes]]) -> None:
    header = [("0000", b"0000;&" + name.encode()), ("0001", b"0100;&ID")]
    header += [(tag, b"1600;&" + text(tag, names, formats)) for tag, names, formats in fields]
    with open(f"1234{name}.DDF", "wb") as file:
        file.write(record(header, True))
        for number, row in enumerate(rows):
            data = [(field[0], values) for field, values in zip(fields, row)]
            file.write(record([("0001", b"%6d" % number), *data], False))


def main() -> None:
    modules = {"IREF": "Internal", "XREF": "External", "LDEF": "Layer", "RSDF": "Raster",
               "DDSH": "Schema", "CEL0": "Cell"}
    write_module("CATD", [("CATD", "MODN!NAME!TYPE!FILE", "(4A)")],
                 [[text("CATD", name, kind, f"1234{name}.DDF")]
                  for name, kind in modules.items()])
    write_module("IREF", [("IREF", "MODN!HFMT!SFAX!SFAY!XORG!YORG!XHRS!YHRS", "(2A,6R)")],
                 [[text("IREF", "R", 1, 1, 0, 0, 30, 30)]])
    write_module("XREF", [("XREF", "MODN!RSNM!HDAT!ZONE", "(3A,I)")],
                 [[text("XREF", "UTM", "WGE", 10)]])
    write_module("LDEF", [("LDEF", "RCID!CMNM!NROW!NCOL!SORI!SOCI!INTR", "(I,A,4I,A)")],
                 [[text(1, "CEL0", 90, 120, 1, 1, "CE")]])
    write_module("RSDF", [("RSDF", "OBRP!SCOR", "(2A)"), ("SADR", "X!Y", "(2R)"),
                          ("LYID", "MODN!RCID", "(A,I)")],
                 [[text("G2", "TL"), text(500015, 3999985), text("LDEF", 1)]])
    write_module("DDSH", [("DDSH", "NAME!FMT!UNIT!ATLB", "(4A)")],
                 [[text("CEL0", "BI16", "METERS", "ELEVATION")]])
    write_module("CEL0", [("CELL", "ROWI!COLI", "(2I)"), ("CVLS", "*ELEVATION", "(B(16))")],
                 [[text(row + 1, 1), struct.pack(">120h", *range(500 + 5 * row, 740 + 5 * row, 2))]
                  for row in range(90)])


if __name__ == "__main__":
    main()
