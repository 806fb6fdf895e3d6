/** How many files a worker keeps open. */
export const OPEN_FILES = 8;
/** How many of the pages that it has read a worker keeps, for their extraction. */
export const KEPT_PAGES = 48;
