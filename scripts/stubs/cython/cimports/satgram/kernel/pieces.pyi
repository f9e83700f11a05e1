FIRST: int
LAST: int
BEGIN: int
END: int
UNSCORED: int
MOST: int
FIELDS: int
