// A library that calls a function which nothing defines.

extern "C" __attribute__((visibility("default"))) void defined_nowhere();
extern "C" __attribute__((visibility("default"))) void call() { defined_nowhere(); }
