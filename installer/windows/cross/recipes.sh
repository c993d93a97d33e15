# How each library is built for Windows, for build-libraries.
# shellcheck disable=SC2034,SC2154 # build-libraries reads the list, and sets the folders.

# Qt Quick is last, so that the modules before it leave out their QML parts.
libraries=(
    runtime openssl qt_base qt_network_modules qt_svg qt_speech qtkeychain qcoro
    gumbo md4c qrcodegen yaml libgit2 qt_quick git
)
# A change to one of these builds every library again.
helpers=(install_with_qt install_qt_module install_static install_archive leave_out)
target=x86_64-w64-mingw32

install_with_qt() {
    cmake_install "$prefix/lib/cmake/Qt6/qt.toolchain.cmake" "$@"
}

install_qt_module() {
    install_with_qt -DQT_UNITY_BUILD=ON -DBUILD_WITH_PCH=OFF -DQT_GENERATE_SBOM=OFF "$@"
}

install_static() {
    cmake_install "$prefix/mingw.cmake" -DBUILD_SHARED_LIBS=OFF -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' "$@"
}

# install_archive NAME SOURCE...: for a library whose own build is for the host only.
install_archive() {
    "$target-gcc-posix" -O2 -DNDEBUG -c "${@:2}"
    "$target-ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

# leave_out FOLDER...: Qt has no options for these parts of a module.
leave_out() {
    local IFS='|'
    sed -i -E "/^\s*add_subdirectory\(($*)\)/d" src/CMakeLists.txt
}

build_runtime() {
    for dll in libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll; do
        "$target-strip" -o "$prefix/bin/$dll" "$("$target-g++-posix" "-print-file-name=$dll")"
    done
    install -D -m 644 /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licenses/gcc/copyright"
    install -D -m 644 /usr/share/doc/mingw-w64-common/copyright "$prefix/licenses/mingw-w64/copyright"
}

# It loads no settings and no modules, since any user could create the folder that it would look in.
build_openssl() {
    unpack openssl
    [[ -e Makefile ]] ||
        CC=gcc-posix CFLAGS=-O2 perl Configure mingw64 "--cross-compile-prefix=$target-" shared \
            no-{autoload-config,dso,engine,module,legacy,apps,docs,tests} \
            no-{aria,bf,camellia,cast,cmp,cms,ct,idea,mdc2,quic,rc4,seed,slh-dsa,sm2,sm3,sm4,srp,ts,whirlpool} \
            '--prefix=C:/Program Files/OpenSSL'
    make -j"$(nproc)" build_generated
    make -j"$(nproc)" lib{crypto,ssl}-3-x64.dll
    cp lib{crypto,ssl}-3-x64.dll "$prefix/bin"
    cp lib{crypto,ssl}.dll.a "$prefix/lib"
    install -D -m 644 -t "$prefix/include/openssl" include/openssl/*.h
}

build_qt_base() {
    # Debian's Qt leaves out the copy of SQLite.
    unpack sqlite3
    [[ -e Makefile ]] || ./configure --disable-tcl
    make sqlite3.c
    unpack qt6-base
    install -C -D -m 644 -t src/3rdparty/sqlite "$work"/sqlite3/sqlite3.{c,h}
    cmake_install "$prefix/mingw.cmake" -DQT_HOST_PATH=/usr "-DQT_HOST_PATH_CMAKE_DIR=/usr/lib/$(gcc -dumpmachine)/cmake" \
        -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DFEATURE_optimize_size=ON -DQT_UNITY_BUILD=ON -DBUILD_WITH_PCH=OFF \
        -DQT_GENERATE_SBOM=OFF -DINPUT_opengl=no -DINPUT_openssl=linked \
        -DFEATURE_{stack_clash_protection,schannel,dtls,dbus,vulkan,printsupport,pdf,xml,pkg_config,androiddeployqt}=OFF \
        -DFEATURE_{system_zlib,sql_odbc,tabletevent,tuiotouch,textodfwriter,mdiarea,dockwidget,wizard,calendarwidget}=OFF
}

build_qt_network_modules() {
    unpack qt6-websockets
    install_qt_module
    unpack qt6-httpserver
    install_qt_module
}

build_qt_svg() {
    unpack qt6-svg
    install_qt_module
}

# Qt's speech links to its multimedia library, but needs none of that one's plug-ins or shaders.
build_qt_speech() {
    unpack qt6-multimedia
    leave_out resonance-audio multimediawidgets multimediatestlib plugins
    sed -i -e '/ShaderTools)/d' -e '/^qt_internal_add_shaders(/,/^)/d' src/multimedia/CMakeLists.txt
    sed -i '/Q_INIT_RESOURCE/d' src/multimedia/video/qvideoframeformat.cpp
    install_qt_module -DFEATURE_{spatialaudio,ffmpeg}=OFF
    unpack qt6-speech
    install_qt_module
}

# Our QML imports only QtQuick, its Layouts and its Templates, and is drawn in software.
build_qt_quick() {
    unpack qt6-declarative
    leave_out core qmllocalstorage qmltest quicktestutils effects quickshapes quickvectorimage quickwidgets \
        quickcontrolsimpl quickcontrols quickdialogs quicknativestyle labs qmldom assets
    install_qt_module -DFEATURE_qml_{debug,xml_http_request,xmllistmodel}=OFF \
        -DFEATURE_quick_{canvas,designer,flipable,particles,sprite}=OFF -DFEATURE_quicktemplates2_calendar=OFF
}

build_qtkeychain() {
    unpack qtkeychain
    # It gives this option of MSVC to any compiler for Windows.
    sed -i 's|/utf-8||' CMakeLists.txt qtkeychain/CMakeLists.txt
    install_with_qt -DBUILD_WITH_QT6=ON -DBUILD_{SHARED_LIBS,TRANSLATIONS,TEST_APPLICATION,TESTING}=OFF
}

build_qcoro() {
    unpack qcoro
    install_with_qt -DQCORO_WITH_{QTDBUS,QTNETWORK,QTWEBSOCKETS,QTQUICK,QML,QTTEST}=OFF \
        -DBUILD_TESTING=OFF -DQCORO_BUILD_{EXAMPLES,TESTING}=OFF
}

build_gumbo() {
    unpack gumbo-parser
    install_archive gumbo src/*.c
    cp src/{gumbo,tag_enum}.h "$prefix/include"
    cp doc/COPYING "$prefix/licenses/gumbo-parser"
}

build_md4c() {
    unpack md4c
    install_static -DBUILD_MD2HTML_EXECUTABLE=OFF
}

build_qrcodegen() {
    unpack qr-code-generator
    install_archive qrcodegencpp cpp/qrcodegen.cpp
    cp cpp/qrcodegen.hpp "$prefix/include"
    sed -n '/^License/,$p' Readme.markdown >"$prefix/licenses/qr-code-generator/LICENSE"
}

build_yaml() {
    unpack yaml-cpp
    install_static -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF
}

# Debian's libgit2 leaves out its copies of the first three. We use none of its network code.
build_libgit2() {
    unpack zlib
    install_archive z ./*.c
    cp zlib.h zconf.h "$prefix/include"
    unpack http-parser
    install_archive http_parser http_parser.c
    cp http_parser.h "$prefix/include"
    unpack pcre2
    install_static -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
    unpack libgit2
    # As a DLL, since its CMake package does not name what a static one needs.
    cmake_install "$prefix/mingw.cmake" -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG -DPCRE2_STATIC' -DBUILD_{TESTS,CLI}=OFF \
        -DUSE_{HTTPS,SSH,NTLMCLIENT}=OFF -DUSE_HTTP_PARSER=http-parser -DREGEX_BACKEND=pcre2
    # It is for an old MSVC, and would hide the real one.
    rm "$prefix/include/git2/stdint.h"
}

# Git for Windows, for the tests only: Debian's sources hold its Windows parts, and no package has the program.
build_git() {
    unpack git
    make -j"$(nproc)" git.exe uname_S=MINGW uname_R=10 uname_M=x86_64 MSYSTEM=MINGW64 HOST_CPU=x86_64 \
        "CC=$target-gcc-posix" "AR=$target-ar" "RC=$target-windres -O coff" \
        "CFLAGS=-O0 -I$prefix/include" "LDFLAGS=-s -static -L$prefix/lib" \
        NO_{CURL,EXPAT,GETTEXT,ICONV,OPENSSL,PERL,PYTHON,TCLTK}=1 USE_{LIBPCRE,NED_ALLOCATOR}=
    install -D git.exe "$prefix/git/bin/git.exe"
    rm -r "$prefix/licenses/git"
}
