"""What students and the teacher see. The live pages are the usual surfaces, hosted by the server itself."""
