/* The window actions that edit the document or control the tools. */
#pragma once

#include "app/tools/tool-manager.h"

/* Borrows `tool_manager`, whose document the actions edit. */
void mh_edit_actions_add(GActionMap *action_map, MhToolManager *tool_manager);

/* Enables each of them only if it applies to the current state. */
void mh_edit_actions_update(GActionMap *action_map, MhToolManager *tool_manager);
