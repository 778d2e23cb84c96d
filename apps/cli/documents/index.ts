// JSON and YAML as people save them: read as they were meant, or refused with a place and a cause.
export { describePlace, type Document, DocumentError, isMapping, type Place } from './document.js';
export { formatOf, parseDocument, readDocument, readDocuments } from './read.js';
