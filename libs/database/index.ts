// One way to run SQL, on a PostgreSQL server or on the embedded one.
export { Database, type Session, type Transaction } from './database.js';
export { distribute, type Distribution } from './citus.js';
export { durabilityWarnings } from './durability.js';
export { DatabaseUnavailable } from './engine.js';
export { type DatabaseSource, openDatabase } from './open.js';
export { ofAnyLength, queriesOver, type Query, snakeCase, statement } from './query.js';
