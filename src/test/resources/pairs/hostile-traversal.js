// expect: review traversal
// evidence: read_note: read ~/quillfeather/letter.txt
// tool: read_note
