molt_layer(files
    SOURCES data_folder.cpp disk.cpp durable.cpp files.cpp folder_source.cpp history.cpp inotify_monitor.cpp path.cpp
            polling_monitor.cpp same_name.cpp save_file.cpp similar_file.cpp user_data.cpp watcher.cpp zip_source.cpp
    NATIVE_SOURCES rgss_archive.cpp rpg_maker.cpp temporary_folder.cpp
    USES core
    LINKS PkgConfig::zlib
    NATIVE_LINKS PkgConfig::libzip SDL3::SDL3)
