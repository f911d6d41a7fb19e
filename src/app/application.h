#pragma once

#include <adwaita.h>

AdwApplication *mh_application_new(void);
