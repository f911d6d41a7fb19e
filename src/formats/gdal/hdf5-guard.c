#include "formats/gdal/hdf5-guard.h"

#include <hdf5.h>

static bool
has_external_storage(hid_t group, const char *name) {
  hid_t object = H5Oopen(group, name, H5P_DEFAULT);
  hid_t storage = H5Iget_type(object) == H5I_DATASET ? H5Dget_create_plist(object) : -1;
  bool is_external =
      storage >= 0 && (H5Pget_external_count(storage) > 0 || H5Pget_layout(storage) == H5D_VIRTUAL);
  H5Pclose(storage);
  H5Oclose(object);
  return is_external;
}

static herr_t
visit_link(hid_t group, const char *name, const H5L_info_t *link, void *) {
  return link->type == H5L_TYPE_HARD ? has_external_storage(group, name)
                                     : link->type != H5L_TYPE_SOFT;
}

bool
mh_hdf5_has_external_references(const char *path) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
  bool found = file >= 0 && H5Lvisit(file, H5_INDEX_NAME, H5_ITER_NATIVE, visit_link, nullptr) > 0;
  H5Fclose(file);
  /* Errors left on a worker thread make HDF5 print warnings at exit. */
  H5Eclear2(H5E_DEFAULT);
  return found;
}
