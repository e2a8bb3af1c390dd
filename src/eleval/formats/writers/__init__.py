"""Writers: from documents to a file. Each takes documents whose offsets are code points."""
