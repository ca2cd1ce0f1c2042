// A sample of what compatibility.test.js must catch.
export const sorted = [2, 1].toSorted();
export const submit = () => document.createElement("form").requestSubmit();
export const pattern = /(?<=a)b/;
