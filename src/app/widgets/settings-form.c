#include "app/widgets/settings-form.h"

#include "app/common/widget-utils.h"
#include "base/i18n.h"
#include "base/math-utils.h"

typedef struct {
  MhSettingsForm *form;
  const MhSetting *setting;
  GtkWidget *widget;
  GtkAdjustment *adjustment; /* Numbers only. */
  GtkWidget *toggle;         /* The switch of a bool, or the null button of a nullable number. */
  GtkEventController *event_controller;
  GtkWidget *flag_box; /* Flags only. */
  GtkSpinButton *spin;
  bool is_blank; /* The value is null and resolves to no number. */
} Row;

struct MhSettingsForm {
  const MhSetting *table;
  GPtrArray *rows;
  MhSettingChangedFunc changed_func;
  void *data;
  bool is_updating, is_sorted;
  /* For detecting the end of a gesture. */
  const Row *last_row;
  gint64 last_time;
  bool is_pressed, is_continuing;
};

static void
emit_changed(const Row *row, double value) {
  constexpr gint64 MAX_KEY_REPEAT_INTERVAL = 600 * G_TIME_SPAN_MILLISECOND;
  MhSettingsForm *form = row->form;
  if (form->is_updating)
    return;
  gint64 now = g_get_monotonic_time();
  form->is_continuing = row == form->last_row && row->adjustment &&
                        (form->is_pressed || now - form->last_time < MAX_KEY_REPEAT_INTERVAL);
  form->last_row = row;
  form->last_time = now;
  form->changed_func(row->setting, value, form->data);
}

static gboolean
control_event_cb(const Row *row, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  bool is_press = type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN;
  if (is_press || (type == GDK_KEY_PRESS && row->form->is_pressed))
    row->form->last_row = nullptr;
  if (is_press || type == GDK_KEY_PRESS)
    row->form->is_pressed = is_press;
  return GDK_EVENT_PROPAGATE;
}

static void
combo_selected_cb(const Row *row) {
  emit_changed(row, adw_combo_row_get_selected(ADW_COMBO_ROW(row->widget)));
}

static void
value_changed_cb(const Row *row) {
  emit_changed(row, gtk_adjustment_get_value(row->adjustment));
}

static void
switch_toggled_cb(const Row *row) {
  emit_changed(row, gtk_switch_get_active(GTK_SWITCH(row->toggle)));
}

static void
null_toggled_cb(const Row *row) {
  emit_changed(row, gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(row->toggle))
                        ? NAN
                        : gtk_adjustment_get_value(row->adjustment));
}

static GtkToggleButton *
get_flag_button(const Row *row, int index) {
  return GTK_TOGGLE_BUTTON(gtk_flow_box_child_get_child(
      gtk_flow_box_get_child_at_index(GTK_FLOW_BOX(row->flag_box), index)));
}

static void
flag_toggled_cb(const Row *row) {
  int bits = 0;
  for (int i = 0; row->setting->enum_values[i].name; i++)
    bits |= gtk_toggle_button_get_active(get_flag_button(row, i)) << i;
  emit_changed(row, bits);
}

static void
build_flags_row(Row *row) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, nullptr);
  row->widget = g_object_new(ADW_TYPE_PREFERENCES_ROW, "title", _(row->setting->label), "child",
                             box, "activatable", false, "focusable", false, "tooltip-text",
                             _(row->setting->help), nullptr);
  row->flag_box =
      g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", true,
                   "min-children-per-line", 3, "max-children-per-line", 3, nullptr);
  gtk_widget_add_css_class(box, "toggle-group");
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", _(row->setting->label),
                                            "xalign", 0.0, "margin-start", 3, nullptr));
  gtk_box_append(GTK_BOX(box), row->flag_box);
  for (const MhEnumValue *enum_value = row->setting->enum_values; enum_value->name; enum_value++) {
    GtkWidget *button = gtk_toggle_button_new_with_label(_(enum_value->label));
    gtk_flow_box_append(GTK_FLOW_BOX(row->flag_box), button);
    gtk_widget_set_focusable(gtk_widget_get_parent(button), false);
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(flag_toggled_cb), row);
  }
}

/* Shows only as many decimals as a value needs. */
static gboolean
spin_output_cb(GtkSpinButton *spin, const Row *row) {
  double value = gtk_spin_button_get_value(spin);
  g_autofree char *text = row->is_blank
                              ? g_strdup("")
                              : g_strdup_printf(value == round(value) ? "%.0f" : "%.9g", value);
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(spin))))
    gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return true;
}

/* Leaving a blank field changes nothing, while a number in it is a change even if it equals the
 * hidden value. */
static int
spin_input_cb(GtkSpinButton *spin, double *value, Row *row) {
  if (!row->is_blank)
    return false;
  const char *text = gtk_editable_get_text(GTK_EDITABLE(spin));
  char *end = nullptr;
  double typed_value = g_strtod(text, &end);
  *value = gtk_spin_button_get_value(spin);
  if (end == text || *end)
    return true;
  row->is_blank = false;
  if (typed_value == *value)
    emit_changed(row, typed_value);
  return false;
}

static void
add_suffix(const Row *row, GtkWidget *widget) {
  gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row->widget), widget);
}

/* Returns the increment of the + and - buttons: a few percent of a large `value`. */
static double
compute_step(const MhSetting *setting, double value) {
  if (setting->type != MH_SETTING_REAL)
    return 1;
  if (setting->max <= 1 || setting->decimal_count)
    return 0.01;
  return fabs(value) < 10 && setting->min > 0
             ? 0.1
             : fmax(pow(10, floor(log10(fmax(fabs(value), 1))) - 1), 1);
}

static GtkWidget *
create_number_control(Row *row) {
  const MhSetting *setting = row->setting;
  row->adjustment = gtk_adjustment_new(setting->min, setting->min, setting->max, 1, 10, 0);
  g_signal_connect_swapped(row->adjustment, "value-changed", G_CALLBACK(value_changed_cb), row);
  /* A slider suits a short range without a null value. */
  if (setting->type == MH_SETTING_REAL && setting->max <= 360 && !setting->null_keyword &&
      !setting->unit && !setting->decimal_count)
    return g_object_new(GTK_TYPE_SCALE, "adjustment", row->adjustment, "round-digits",
                        setting->max <= 1 ? 2 : 0, "width-request", 140, nullptr);

  int width_chars = setting->null_keyword ? 6 + (setting->type == MH_SETTING_INT)
                                          : 7 + setting->decimal_count / 2;
  GtkWidget *spin = g_object_new(
      GTK_TYPE_SPIN_BUTTON, "adjustment", row->adjustment, "update-policy", GTK_UPDATE_IF_VALID,
      "digits", setting->type == MH_SETTING_REAL ? MAX(setting->decimal_count, 2) : 0,
      "width-chars", width_chars, "max-width-chars", width_chars, nullptr);
  g_signal_connect(spin, "output", G_CALLBACK(spin_output_cb), row);
  g_signal_connect(spin, "input", G_CALLBACK(spin_input_cb), row);
  row->spin = GTK_SPIN_BUTTON(spin);
  return spin;
}

/* A label that may wrap is measured at many widths, which makes a form slow to lay out. */
static void // NOLINTNEXTLINE(misc-no-recursion): no deeper than the widgets of a row
disable_wrapping(GtkWidget *widget) {
  if (GTK_IS_LABEL(widget))
    gtk_label_set_wrap(GTK_LABEL(widget), false);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    disable_wrapping(child);
}

static void
build_row(Row *row) {
  const MhSetting *setting = row->setting;
  row->widget = setting->type == MH_SETTING_ENUM ? adw_combo_row_new() : adw_action_row_new();
  g_object_set(row->widget, "title", _(setting->label), "title-lines", 1, "subtitle-lines", 1,
               "tooltip-text", _(setting->help), nullptr);
  disable_wrapping(row->widget);
  if (setting->type == MH_SETTING_ENUM) {
    g_autoptr(GtkStringList) labels = gtk_string_list_new(nullptr);
    for (const MhEnumValue *enum_value = setting->enum_values; enum_value->name; enum_value++)
      gtk_string_list_append(labels, _(enum_value->label));
    adw_combo_row_set_model(ADW_COMBO_ROW(row->widget), G_LIST_MODEL(labels));
    g_signal_connect_swapped(row->widget, "notify::selected", G_CALLBACK(combo_selected_cb), row);
    return;
  }

  /* The row itself is not interactive, so Tab moves directly to its controls. */
  gtk_widget_set_focusable(row->widget, false);
  if (setting->unit)
    adw_action_row_set_subtitle(ADW_ACTION_ROW(row->widget), _(setting->unit));
  if (setting->null_keyword) {
    row->toggle = gtk_toggle_button_new_with_label(
        g_str_equal(setting->null_keyword, "auto") ? _("Auto") : _("None"));
    gtk_widget_add_css_class(row->toggle, "null-toggle");
    gtk_accessible_update_property(GTK_ACCESSIBLE(row->toggle), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   _(setting->label), -1);
    g_signal_connect_swapped(row->toggle, "toggled", G_CALLBACK(null_toggled_cb), row);
    add_suffix(row, row->toggle);
  }
  GtkWidget *control =
      setting->type == MH_SETTING_BOOL ? gtk_switch_new() : create_number_control(row);
  if (setting->type == MH_SETTING_BOOL) {
    row->toggle = control;
    g_signal_connect_swapped(control, "notify::active", G_CALLBACK(switch_toggled_cb), row);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(setting->label), -1);
  /* Otherwise scrolling the panel would change whichever value passed under the pointer. */
  mh_widget_set_controller_phase(control, GTK_TYPE_EVENT_CONTROLLER_SCROLL, GTK_PHASE_NONE);
  row->event_controller = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(row->event_controller, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(row->event_controller, "event", G_CALLBACK(control_event_cb), row);
  gtk_widget_add_controller(control, row->event_controller);
  add_suffix(row, control);
}

/* Returns whether the text cursor is in a field that shows the resolved value of Auto. */
static bool
is_editing_resolved_value(const Row *row) {
  GtkRoot *root = gtk_widget_get_root(row->widget);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : nullptr;
  return row->setting->null_keyword &&
         gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(row->toggle)) && GTK_IS_TEXT(focus) &&
         gtk_widget_is_ancestor(focus, row->widget);
}

static void
set_row_value(Row *row, double value, double resolved) {
  if (isnan(value) && is_editing_resolved_value(row))
    return;
  if (row->setting->type == MH_SETTING_ENUM)
    adw_combo_row_set_selected(ADW_COMBO_ROW(row->widget), (guint)value);
  for (int i = 0; row->flag_box && row->setting->enum_values[i].name; i++)
    gtk_toggle_button_set_active(get_flag_button(row, i), (int)value >> i & 1);
  if (row->toggle)
    g_object_set(row->toggle, "active", row->setting->null_keyword ? isnan(value) != 0 : value != 0,
                 nullptr);
  if (!row->adjustment)
    return;
  /* `resolved` may come from a float, which would display 1.2 as 1.20000005. */
  double rounded = resolved == 0 ? 0 : copysign(mh_round_to_digits(fabs(resolved), 7), resolved);
  double number =
      mh_value_or(mh_value_or(value, rounded), CLAMP(0, row->setting->min, row->setting->max));
  bool was_blank = row->is_blank;
  row->is_blank = isnan(value) && isnan(resolved);
  double step = compute_step(row->setting, number);
  g_object_set(row->adjustment, "step-increment", step, "page-increment", 10 * step, nullptr);
  /* Setting the same value again would overwrite the text being typed. */
  if (number != gtk_adjustment_get_value(row->adjustment))
    gtk_adjustment_set_value(row->adjustment, number);
  if (row->spin && row->is_blank != was_blank)
    spin_output_cb(row->spin, row);
}

static void
row_free(gpointer data) {
  Row *row = data;
  gpointer sources[] = {row->widget, row->adjustment, row->toggle, row->event_controller,
                        row->spin};
  for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
    if (sources[i])
      g_signal_handlers_disconnect_by_data(sources[i], row);
  g_object_unref(row->widget);
  g_free(row);
}

MhSettingsForm *
mh_settings_form_new(const MhSetting *table, MhSettingChangedFunc changed_func, void *data) {
  MhSettingsForm *form = g_new(MhSettingsForm, 1);
  *form = (MhSettingsForm){.table = table,
                           .rows = g_ptr_array_new_with_free_func(row_free),
                           .changed_func = changed_func,
                           .data = data};
  return form;
}

void
mh_settings_form_free(MhSettingsForm *form) {
  g_ptr_array_unref(form->rows);
  g_free(form);
}

void
mh_settings_form_enable_table_order(MhSettingsForm *form) {
  form->is_sorted = true;
}

/* A row that the form did not create has key 0, so it comes first. */
static int
compare_sort_keys(GtkListBoxRow *a, GtkListBoxRow *b, gpointer) {
  return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(a), "sort-key")) -
         GPOINTER_TO_INT(g_object_get_data(G_OBJECT(b), "sort-key"));
}

/* Returns the row's widget, which has no parent yet. */
static GtkWidget *
create_row(MhSettingsForm *form, const MhSetting *setting) {
  Row *row = g_new(Row, 1);
  *row = (Row){.form = form, .setting = setting};
  if (setting->type == MH_SETTING_FLAGS)
    build_flags_row(row);
  else
    build_row(row);
  g_object_set_data(G_OBJECT(row->widget), "sort-key", GINT_TO_POINTER(setting - form->table + 1));
  g_ptr_array_add(form->rows, row);
  return g_object_ref_sink(row->widget);
}

static void
add_row(MhSettingsForm *form, AdwPreferencesGroup *group, const MhSetting *setting) {
  GtkWidget *widget = create_row(form, setting);
  adw_preferences_group_add(group, widget);
  if (form->is_sorted)
    gtk_list_box_set_sort_func(GTK_LIST_BOX(gtk_widget_get_parent(widget)), compare_sort_keys,
                               nullptr, nullptr);
}

void
mh_settings_form_add_nested_row(MhSettingsForm *form, AdwExpanderRow *expander,
                                const MhSetting *setting) {
  adw_expander_row_add_row(expander, create_row(form, setting));
}

void
mh_settings_form_add_rows(MhSettingsForm *form, AdwPreferencesGroup *group,
                          const char *const *names) {
  for (; *names; names++)
    add_row(form, group, mh_settings_find(form->table, *names));
}

void
mh_settings_form_add_groups(MhSettingsForm *form, AdwPreferencesGroup *group,
                            uint64_t setting_groups) {
  g_autoptr(GPtrArray) settings = mh_settings_list_groups(form->table, setting_groups);
  for (guint i = 0; i < settings->len; i++)
    add_row(form, group, settings->pdata[i]);
}

void
mh_settings_form_add_all_rows(MhSettingsForm *form, AdwPreferencesGroup *group) {
  for (const MhSetting *setting = form->table; setting->name; setting++)
    add_row(form, group, setting);
}

void
mh_settings_form_set_values(MhSettingsForm *form, const void *values, const void *resolved) {
  form->is_updating = true;
  for (guint i = 0; i < form->rows->len; i++) {
    Row *row = form->rows->pdata[i];
    set_row_value(row, mh_setting_get_value(row->setting, values),
                  mh_setting_get_value(row->setting, resolved));
  }
  form->is_updating = false;
}

static const Row *
find_row(const MhSettingsForm *form, const char *name) {
  for (guint i = 0; i < form->rows->len; i++)
    if (g_str_equal(((const Row *)form->rows->pdata[i])->setting->name, name))
      return form->rows->pdata[i];
  return nullptr;
}

void
mh_settings_form_update_visibility(MhSettingsForm *form, const void *values,
                                   uint64_t hidden_groups) {
  for (guint i = 0; i < form->rows->len; i++) {
    const Row *row = form->rows->pdata[i];
    gtk_widget_set_visible(row->widget, values && !(row->setting->group & hidden_groups) &&
                                            mh_setting_is_relevant(row->setting, values));
  }
}

void
mh_settings_form_set_row_visible(MhSettingsForm *form, const char *name, bool is_visible) {
  const Row *row = find_row(form, name);
  if (row)
    gtk_widget_set_visible(row->widget, is_visible);
}

void
mh_settings_form_ensure_row(MhSettingsForm *form, AdwPreferencesGroup *group, const char *name,
                            bool is_visible) {
  if (is_visible && !find_row(form, name))
    add_row(form, group, mh_settings_find(form->table, name));
  mh_settings_form_set_row_visible(form, name, is_visible);
}

bool
mh_settings_form_is_continuing_edit(const MhSettingsForm *form) {
  return form->is_continuing;
}
