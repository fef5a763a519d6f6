"""What a PDF says of itself: its properties, the same again as XMP, and how viewers should show it."""

from pnp import __version__
from pnp.output.pdf_private import ExtendedCanvas
from pnp.pages import Document

CREATOR = f"pnp {__version__}"
PRODUCER = "ReportLab"
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}

# XML has no way to write most control characters.
_XML_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\ufffe": "", "\uffff": ""}
    | {chr(code): " " for code in range(32)}
)
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about=""
 xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>{author}
<dc:language><rdf:Bag><rdf:li>{language}</rdf:li></rdf:Bag></dc:language>
<pdf:Producer>{producer}</pdf:Producer>
<pdfuaid:part>1</pdfuaid:part>
<xmp:CreatorTool>{creator}</xmp:CreatorTool>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""
_XMP_AUTHOR = "\n<dc:creator><rdf:Seq><rdf:li>{}</rdf:li></rdf:Seq></dc:creator>"


def set_properties(canvas: ExtendedCanvas, document: Document) -> None:
    canvas.setTitle(document.title)
    canvas.setAuthor(document.author)
    canvas.setCreator(CREATOR)
    canvas.setProducer(PRODUCER)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    canvas.setViewerPreference("Direction", "R2L" if document.rtl else "L2R")
    if document.flip:
        canvas.setViewerPreference("Duplex", _DUPLEX[document.flip])
    canvas.setCatalogEntry("MarkInfo", {"Marked": "true"})
    canvas.set_root_entry("Metadata", canvas.add_encoded(_xmp(document), Type="/Metadata", Subtype="/XML"))


def _xmp(document: Document) -> bytes:
    return _XMP.format(
        title=document.title.translate(_XML_ESCAPES),
        author=_XMP_AUTHOR.format(document.author.translate(_XML_ESCAPES)) if document.author else "",
        language=document.language.translate(_XML_ESCAPES),
        producer=PRODUCER,
        creator=CREATOR,
    ).encode()
