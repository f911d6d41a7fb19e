#pragma once

/* The directory of the .ui files and shaders in ui/molehill.gresource.xml. */
#define MH_RESOURCE_PREFIX "/org/molehill/Molehill/"
