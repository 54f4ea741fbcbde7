-- A class's file. docs/classroom.md describes it; store.py has its version.

CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- A student who was removed has neither name_key nor token_hash, and stays for the sake of earlier games.
CREATE TABLE students (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT UNIQUE,
    token_hash TEXT UNIQUE,
    claimable_until REAL NOT NULL DEFAULT 0
);

CREATE TABLE sittings (
    id INTEGER PRIMARY KEY,
    scenario TEXT NOT NULL,
    comparison TEXT,
    seed INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('seated', 'playing', 'paused', 'ended')),
    at REAL NOT NULL
);

CREATE TABLE tables (
    sitting INTEGER NOT NULL REFERENCES sittings,
    number INTEGER NOT NULL,
    start TEXT NOT NULL,
    PRIMARY KEY (sitting, number)
);

CREATE TABLE seats (
    sitting INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    student INTEGER REFERENCES students,
    bot INTEGER NOT NULL,
    PRIMARY KEY (sitting, number, seat),
    FOREIGN KEY (sitting, number) REFERENCES tables
);

-- Only ever added to. The key is what refuses the second of two changes at one revision.
CREATE TABLE changes (
    sitting INTEGER NOT NULL,
    number INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    move TEXT,
    back_to INTEGER,
    by_bot INTEGER NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (sitting, number, revision),
    FOREIGN KEY (sitting, number) REFERENCES tables,
    CHECK ((move IS NULL) != (back_to IS NULL))
);

-- No grade is kept: it is worked out from the answer whenever it is wanted.
CREATE TABLE tries (
    student INTEGER NOT NULL REFERENCES students,
    task TEXT NOT NULL,
    answer TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (student, task, answer)
);
