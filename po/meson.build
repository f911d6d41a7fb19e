translations = i18n.gettext('molehill', preset: 'glib')
