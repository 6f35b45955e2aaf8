// The rules that judge an edit. Each is defined in a file of its own.
#pragma once

#define NEUROSIS_EDIT_RULES(RULE)
