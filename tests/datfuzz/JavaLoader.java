// A loader that takes a model word by word. It is correct but for the faults named in FAULTS.
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringTokenizer;

public final class JavaLoader {
    private static final String FAULTS = System.getenv().getOrDefault("FAULTS", "");

    static final class ModelException extends Exception {
        ModelException(String problem) {
            super(problem);
        }
    }

    private static double number(StringTokenizer words, double low, double end) throws ModelException {
        try {
            double value = words.hasMoreTokens() ? Double.parseDouble(words.nextToken()) : Double.NaN;
            if (Double.isFinite(value) && value >= low && value < end) {
                return value;
            }
            throw new ModelException("out of range");
        } catch (NumberFormatException error) {
            throw new ModelException("not a number");
        }
    }

    private static double number(StringTokenizer words) throws ModelException {
        return number(words, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    static double load(Path path) throws IOException, ModelException {
        StringTokenizer words = new StringTokenizer(Files.readString(path, StandardCharsets.ISO_8859_1));
        int most = words.countTokens();
        number(words, 0.5, Math.nextUp(0.5));
        int textures = (int) number(words, 0, most - 3);
        double[] heights = new double[(int) number(words, 0, most)];
        int triangles = (int) number(words, 0, most);
        for (int texture = 0; texture < textures; ++texture) {
            words.nextToken();
        }
        for (int point = 0; point < heights.length; ++point) {
            number(words, point, point + 1);
            number(words);
            heights[point] = number(words);
            number(words);
        }
        double sum = 0;
        for (int triangle = 0; triangle < triangles; ++triangle) {
            number(words);
            number(words, -1, textures);
            number(words);
            for (int corner = 0; corner < 3; ++corner) {
                sum += heights[(int) number(words, 0, heights.length + (FAULTS.contains("far-reference") ? 1 : 0))];
            }
            for (int uv = 0; uv < 6; ++uv) {
                number(words);
            }
        }
        return sum;
    }

    public static void main(String[] arguments) throws IOException {
        try {
            load(Path.of(arguments[0]));
        } catch (ModelException error) {
            System.err.println(error.getMessage());
            System.exit(1);
        }
    }
}
