// A plugin for an interface of which only the version is known.

extern "C" __attribute__((visibility("default"))) const unsigned segue_plugin = 9999;
