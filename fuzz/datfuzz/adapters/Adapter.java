// Serves a Java loader to `datfuzz run --persistent`.
//
//   javac -d classes Adapter.java Loader.java
//   datfuzz run --out findings --persistent -- \
//       java -XX:-OmitStackTraceInFastThrow -cp classes Adapter CLASS METHOD [EXCEPTION...]
//
// METHOD is static, and takes a model's path as a String, a Path or a File. It refuses the model by returning false, or
// by throwing one of the EXCEPTIONs. Anything else that it throws is a crash, and makes the exit code 1.
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

public final class Adapter {
    private static final Map<Class<?>, Function<String, Object>> ARGUMENTS =
        Map.of(String.class, path -> path, Path.class, Path::of, File.class, File::new);

    public static void main(String[] words) throws IOException, ReflectiveOperationException {
        Method load = words.length < 2 ? null : findMethod(words[0], words[1]);
        if (load == null) {
            System.err.println("usage: Adapter CLASS METHOD [EXCEPTION...], with a static METHOD of a String, Path or File");
            System.exit(2);
        }
        load.setAccessible(true);
        Function<String, Object> argument = ARGUMENTS.get(load.getParameterTypes()[0]);
        List<String> refusals = List.of(words).subList(2, words.length);
        BufferedReader paths = new BufferedReader(new InputStreamReader(System.in));
        Set<String> answers = new HashSet<>();
        for (String path = paths.readLine(); path != null; path = paths.readLine()) {
            String answer = answerFor(load, argument.apply(path), refusals);
            System.err.flush();
            System.out.println("datfuzz: " + answer);
            System.out.flush();
            answers.add(answer);
        }
        if (answers.isEmpty()) {
            System.err.println("no path came on standard input: use --persistent, and no @@");
        }
        System.exit(answers.isEmpty() || answers.contains("crashed") ? 1 : 0);
    }

    private static Method findMethod(String owner, String name) throws ClassNotFoundException {
        for (Method method : Class.forName(owner).getDeclaredMethods()) {
            if (method.getName().equals(name) && Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() == 1 && ARGUMENTS.containsKey(method.getParameterTypes()[0])) {
                return method;
            }
        }
        return null;
    }

    private static String answerFor(Method load, Object path, List<String> refusals) throws IllegalAccessException {
        try {
            return Boolean.FALSE.equals(load.invoke(null, path)) ? "refused" : "loaded";
        } catch (InvocationTargetException wrapper) {
            Throwable thrown = wrapper.getCause();
            for (Class<?> kind = thrown.getClass(); kind != null; kind = kind.getSuperclass()) {
                if (refusals.contains(kind.getSimpleName()) || refusals.contains(kind.getName())) {
                    System.err.println(thrown.getMessage());
                    return "refused";
                }
            }
            thrown.printStackTrace();
            return "crashed";
        }
    }
}
