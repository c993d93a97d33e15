#include "platform/screen/SystemScreen.h"

#ifndef Q_OS_WIN

#include <QHash>

#include <xcb/screensaver.h>
#include <xcb/xcb.h>
#include <xcb/xtest.h>

#include <algorithm>
#include <cstring>

namespace cr {
namespace {

constexpr xcb_keysym_t backspaceKeysym = 0xff08;
constexpr xcb_keysym_t returnKeysym = 0xff0d;
constexpr xcb_keysym_t shiftKeysym = 0xffe1;

class X11Screen : public Screen
{
public:
    X11Screen() : m_link(xcb_connect(nullptr, nullptr))
    {
        if (xcb_connection_has_error(m_link) == 0 && has(xcb_test_id) && has(xcb_screensaver_id))
            m_root = xcb_setup_roots_iterator(xcb_get_setup(m_link)).data->root;
    }
    ~X11Screen() override { xcb_disconnect(m_link); }
    Q_DISABLE_COPY_MOVE(X11Screen)

    bool isUsable() const { return m_root != XCB_NONE; }

    /// Every locker holds the keyboard.
    bool isLocked() override
    {
        const auto saver = take(xcb_screensaver_query_info_reply, xcb_screensaver_query_info(m_link, m_root));
        const auto grab =
            take(xcb_grab_keyboard_reply, xcb_grab_keyboard(m_link, 1, m_root, XCB_CURRENT_TIME,
                                                            XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC));
        xcb_ungrab_keyboard(m_link, XCB_CURRENT_TIME);
        waitForServer();
        return !saver || saver->state == XCB_SCREENSAVER_STATE_ON || !grab ||
               grab->status != XCB_GRAB_STATUS_SUCCESS;
    }

    std::chrono::milliseconds idleTime() override
    {
        const auto saver = take(xcb_screensaver_query_info_reply, xcb_screensaver_query_info(m_link, m_root));
        return std::chrono::milliseconds(saver ? saver->ms_since_user_input : 0);
    }

    QList<Window> windows() override
    {
        QList<Window> listed;
        for (const xcb_window_t id : windowsIn("_NET_CLIENT_LIST"))
            listed.append({id, QString::fromUtf8(property(id, "_NET_WM_NAME")),
                           QString::fromUtf8(property(id, "WM_CLASS").split('\0').value(1)).toLower()});
        return listed;
    }

    quintptr foreground() override { return windowsIn("_NET_ACTIVE_WINDOW").value(0); }

    void raise(quintptr window) override
    {
        constexpr uint32_t onBehalfOfUser = 2;
        xcb_client_message_event_t message{};
        message.response_type = XCB_CLIENT_MESSAGE;
        message.format = 32;
        message.window = static_cast<xcb_window_t>(window);
        message.type = atom("_NET_ACTIVE_WINDOW");
        message.data.data32[0] = onBehalfOfUser;
        xcb_send_event(m_link, 0, m_root,
                       XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT,
                       reinterpret_cast<const char *>(&message));
        waitForServer();
    }

    QRect areaOf(quintptr window) override
    {
        const auto id = static_cast<xcb_window_t>(window);
        const auto size = take(xcb_get_geometry_reply, xcb_get_geometry(m_link, id));
        const auto place =
            take(xcb_translate_coordinates_reply, xcb_translate_coordinates(m_link, id, m_root, 0, 0));
        return size && place ? QRect(place->dst_x, place->dst_y, size->width, size->height) : QRect();
    }

    bool isOnTopAt(quintptr window, QPoint point) override
    {
        xcb_window_t under = m_root;
        while (under != XCB_NONE && under != window) {
            const auto found = take(
                xcb_translate_coordinates_reply,
                xcb_translate_coordinates(m_link, m_root, under, int16_t(point.x()), int16_t(point.y())));
            under = found ? found->child : xcb_window_t(XCB_NONE);
        }
        return under == window;
    }

    GreyPicture capture(const QRect &area) override
    {
        const auto image =
            take(xcb_get_image_reply,
                 xcb_get_image(m_link, XCB_IMAGE_FORMAT_Z_PIXMAP, m_root, int16_t(area.x()),
                               int16_t(area.y()), uint16_t(area.width()), uint16_t(area.height()), ~0U));
        if (!image || xcb_get_image_data_length(image.get()) != 4 * area.width() * area.height())
            return {};
        return greyOf(area.size(), xcb_get_image_data(image.get()));
    }

    QPoint pointer() override
    {
        const auto state = take(xcb_query_pointer_reply, xcb_query_pointer(m_link, m_root));
        return state ? QPoint(state->root_x, state->root_y) : QPoint();
    }

    void movePointer(QPoint point) override
    {
        fake(XCB_MOTION_NOTIFY, 0, point);
        waitForServer();
    }

    void click() override
    {
        fake(XCB_BUTTON_PRESS, XCB_BUTTON_INDEX_1);
        fake(XCB_BUTTON_RELEASE, XCB_BUTTON_INDEX_1);
        waitForServer();
    }

    bool canType(const QString &text) override
    {
        // The mask also tells a second layout. Mod2 is Num Lock.
        const auto state = take(xcb_query_pointer_reply, xcb_query_pointer(m_link, m_root));
        const QHash<xcb_keysym_t, Key> known = keys();
        return state && (state->mask & ~XCB_MOD_MASK_2) == 0 &&
               std::ranges::all_of(text, [&known](QChar letter) { return known.contains(keysymOf(letter)); });
    }

    void type(const QString &text) override
    {
        const QHash<xcb_keysym_t, Key> known = keys();
        for (const QChar letter : text) {
            const Key key = known.value(keysymOf(letter));
            if (key.needsShift)
                fake(XCB_KEY_PRESS, known.value(shiftKeysym).code);
            fake(XCB_KEY_PRESS, key.code);
            fake(XCB_KEY_RELEASE, key.code);
            if (key.needsShift)
                fake(XCB_KEY_RELEASE, known.value(shiftKeysym).code);
        }
        waitForServer();
    }

private:
    struct Key {
        uint8_t code = 0;
        bool needsShift = false;
    };

    /// Latin-1 characters are their own keysyms.
    static xcb_keysym_t keysymOf(QChar letter)
    {
        if (letter == u'\n' || letter == u'\b')
            return letter == u'\n' ? returnKeysym : backspaceKeysym;
        return letter.unicode() <= 0xff ? xcb_keysym_t(letter.unicode()) : XCB_NO_SYMBOL;
    }

    /// Null after an error.
    template <typename Reply, typename Cookie>
    std::shared_ptr<Reply> take(Reply *(*receive)(xcb_connection_t *, Cookie, xcb_generic_error_t **),
                                Cookie cookie)
    {
        xcb_generic_error_t *error = nullptr;
        std::shared_ptr<Reply> reply(receive(m_link, cookie, &error), std::free);
        const std::shared_ptr<xcb_generic_error_t> ignored(error, std::free);
        return reply;
    }

    bool has(xcb_extension_t &extension) { return xcb_get_extension_data(m_link, &extension)->present != 0; }
    void waitForServer() { take(xcb_get_input_focus_reply, xcb_get_input_focus(m_link)); }

    void fake(uint8_t type, uint8_t detail, QPoint point = {})
    {
        xcb_test_fake_input(m_link, type, detail, XCB_CURRENT_TIME, m_root, int16_t(point.x()),
                            int16_t(point.y()), 0);
    }

    xcb_atom_t atom(const QByteArray &name)
    {
        const auto reply =
            take(xcb_intern_atom_reply, xcb_intern_atom(m_link, 0, uint16_t(name.size()), name.constData()));
        return reply ? reply->atom : xcb_atom_t(XCB_NONE);
    }

    QByteArray property(xcb_window_t window, const QByteArray &name)
    {
        const auto reply = take(xcb_get_property_reply,
                                xcb_get_property(m_link, 0, window, atom(name), XCB_ATOM_ANY, 0, 4096));
        if (!reply)
            return {};
        return {static_cast<const char *>(xcb_get_property_value(reply.get())),
                xcb_get_property_value_length(reply.get())};
    }

    QList<xcb_window_t> windowsIn(const QByteArray &rootProperty)
    {
        const QByteArray bytes = property(m_root, rootProperty);
        QList<xcb_window_t> ids(bytes.size() / qsizetype(sizeof(xcb_window_t)));
        if (!ids.isEmpty())
            std::memcpy(ids.data(), bytes.constData(), ids.size() * sizeof(xcb_window_t));
        return ids;
    }

    /// Those of the first layout that need no more than Shift.
    QHash<xcb_keysym_t, Key> keys()
    {
        const xcb_setup_t *setup = xcb_get_setup(m_link);
        const int count = setup->max_keycode - setup->min_keycode + 1;
        const auto map = take(xcb_get_keyboard_mapping_reply,
                              xcb_get_keyboard_mapping(m_link, setup->min_keycode, uint8_t(count)));
        QHash<xcb_keysym_t, Key> known;
        for (int level = 0; map && level < std::min(2, int(map->keysyms_per_keycode)); ++level) {
            for (int index = 0; index < count; ++index) {
                const xcb_keysym_t keysym =
                    xcb_get_keyboard_mapping_keysyms(map.get())[index * map->keysyms_per_keycode + level];
                if (keysym != XCB_NO_SYMBOL && !known.contains(keysym))
                    known.insert(keysym, {uint8_t(setup->min_keycode + index), level == 1});
            }
        }
        return known;
    }

    xcb_connection_t *m_link;
    xcb_window_t m_root = XCB_NONE;
};

} // namespace

Result<std::unique_ptr<Screen>> openSystemScreen()
{
    // There X11 sees neither the lock nor most of the user's input.
    if (qEnvironmentVariableIsSet("WAYLAND_DISPLAY"))
        return Error{"no_screen",
                     "Wayland lets no program read the screen or type. Log in to an X11 session."};
    auto screen = std::make_unique<X11Screen>();
    if (!screen->isUsable())
        return Error{"no_screen", "There is no X11 display with the XTEST and MIT-SCREEN-SAVER extensions."};
    return std::unique_ptr<Screen>(std::move(screen));
}

} // namespace cr

#endif
